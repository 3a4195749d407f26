INSERT INTO publisher (repo_id, last_alert_id)
VALUES (:repo, iif(:comment, (SELECT coalesce(max(id), 0) FROM alert), NULL))
ON CONFLICT DO UPDATE SET last_alert_id = excluded.last_alert_id
WHERE (last_alert_id IS NOT NULL) <> :comment;
