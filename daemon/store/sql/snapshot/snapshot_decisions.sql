SELECT pr, branch, kind, target, reason, decided_by
FROM decision d
JOIN change c ON c.id = d.change_id
WHERE d.repo_id = :repo AND forgotten_at IS NULL
ORDER BY d.id;
