SELECT a.kind, r.name, c.pr, a.branch, a.message, coalesce(p.url, r.url), NOT a.opening_logged,
       iif(a.resolved_at IS NULL, NULL, coalesce(a.resolution, 'settled'))
FROM alert a INDEXED BY alert_unlogged
JOIN repo r ON r.id = a.repo_id
LEFT JOIN change c ON c.id = a.change_id
LEFT JOIN pull p ON p.repo_id = a.repo_id AND p.number = c.pr
WHERE a.repo_id = :repo
  AND (NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged))
ORDER BY a.id;
