UPDATE alert SET resolved_at = max(:now, opened_at), resolution = :resolution
WHERE repo_id = :repo AND kind = 'sync' AND resolved_at IS NULL;
