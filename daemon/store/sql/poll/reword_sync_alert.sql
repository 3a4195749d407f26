UPDATE alert SET message = :message
WHERE repo_id = :repo AND kind = 'sync' AND resolved_at IS NULL;
