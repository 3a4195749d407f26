INSERT OR REPLACE INTO alert (id, repo_id, kind, message, opened_at, opening_logged)
SELECT a.id, :repo, 'publish', :message, coalesce(a.opened_at, :now), coalesce(a.opening_logged, 0)
FROM (SELECT 1)
LEFT JOIN alert a ON a.repo_id = :repo AND a.kind = 'publish' AND a.resolved_at IS NULL
WHERE a.message IS NOT :message;
