-- The kinds that a row's state does not already tell.
SELECT json_object('repo', r.name, 'kind', a.kind, 'message', a.message)
FROM alert a
JOIN repo r ON r.id = a.repo_id
WHERE r.tracked AND :repo IN (0, r.id) AND a.resolved_at IS NULL
  AND a.kind IN ('stalled', 'contradicted', 'source-unmerged')
ORDER BY a.id DESC;
