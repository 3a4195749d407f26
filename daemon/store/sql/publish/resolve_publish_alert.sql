UPDATE alert SET resolved_at = max(:now, opened_at), resolution = 'recovered'
WHERE repo_id = :repo AND kind = 'publish' AND resolved_at IS NULL;
