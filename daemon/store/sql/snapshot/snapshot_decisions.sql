SELECT c.pr, c.sha, d.id, branch, kind, target, after_tag, reason, decided_by, decided_at
FROM decision d
JOIN change c ON c.id = d.change_id
WHERE d.repo_id = :repo AND forgotten_at IS NULL AND lapsed_at IS NULL
ORDER BY decided_at, d.id;
