UPDATE publisher SET last_alert_id = (SELECT coalesce(max(id), 0) FROM alert) WHERE repo_id = :repo;
