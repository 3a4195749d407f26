DELETE FROM publisher WHERE repo_id = :repo;
UPDATE post SET may_create = 0, failures = 0, problem = NULL WHERE repo_id = :repo;
UPDATE alert
SET resolved_at = (SELECT max(github_time, alert.opened_at) FROM repo WHERE id = :repo),
    resolution = 'switched off'
WHERE repo_id = :repo AND kind = 'publish' AND resolved_at IS NULL;
