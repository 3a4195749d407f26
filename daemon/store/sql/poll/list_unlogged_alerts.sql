SELECT a.kind, r.name, c.pr, a.branch, a.message,
       coalesce((SELECT url FROM changes WHERE id = c.id), r.url), NOT a.opening_logged,
       iif(a.resolved_at IS NULL, NULL, coalesce(a.resolution, 'settled')),
       (SELECT sha FROM changes WHERE id = c.id)
FROM alert a INDEXED BY alert_unlogged
JOIN repo r ON r.id = a.repo_id
LEFT JOIN change c ON c.id = a.change_id
WHERE a.repo_id = :repo
  AND (NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged))
ORDER BY a.id;
