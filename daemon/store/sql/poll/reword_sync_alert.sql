UPDATE alert SET message = :message
WHERE repo_id = :repo AND pr IS NULL AND kind = 'sync' AND resolved_at IS NULL;
