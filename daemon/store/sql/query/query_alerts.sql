SELECT a.id, r.name, a.kind, c.pr, a.branch, a.message, a.opened_at, a.resolved_at, a.resolution,
       (SELECT url FROM changes WHERE id = c.id), (SELECT sha FROM changes WHERE id = c.id)
FROM alert a
JOIN repo r ON r.id = a.repo_id
LEFT JOIN change c ON c.id = a.change_id
-- The open ones have an index, and the history is read only when it is asked for.
WHERE a.id IN (SELECT id FROM alert WHERE repo_id = :repo AND resolved_at IS NULL
               UNION ALL
               SELECT id FROM alert WHERE repo_id = :repo AND :resolved_too)
  -- A repository that cannot be read concerns each of its branches.
  AND (:branch IS NULL OR coalesce(a.branch, :branch) = :branch)
ORDER BY a.id;
