SELECT a.id, r.name, a.kind, a.pr, a.branch, a.message, a.opened_at, a.resolved_at, a.resolution,
       p.url
FROM alert a
JOIN repo r ON r.id = a.repo_id
LEFT JOIN pull p ON p.repo_id = a.repo_id AND p.number = a.pr
-- A repository that cannot be read concerns each of its branches.
WHERE a.repo_id = :repo AND (:branch IS NULL OR coalesce(a.branch, :branch) = :branch)
  AND (:resolved_too OR a.resolved_at IS NULL)
ORDER BY a.id;
