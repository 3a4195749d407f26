UPDATE alert INDEXED BY alert_unlogged
SET opening_logged = 1, resolution_logged = resolved_at IS NOT NULL
WHERE repo_id = :repo AND (NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged));
