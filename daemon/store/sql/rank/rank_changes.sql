-- In an order that does not depend on when each was stored.
SELECT l.change_id, l.merged_at, l.inherited_by, l.branch, l.branch = r.default_branch,
       coalesce(s.is_stale, 1)
FROM landing l
JOIN repo r ON r.id = l.repo_id
LEFT JOIN score s USING (change_id)
WHERE l.repo_id = :repo AND l.role = 'own'
ORDER BY l.merged_at, l.position, l.sha;
