SELECT c.pr, c.sha, branch, wanted_by, origin, is_candidate, in_force, wanted_at, because
FROM request q
JOIN change c ON c.id = q.change_id
WHERE q.repo_id = :repo
UNION ALL
-- A pushed backport leaves no trace but this once it is forced off its branch.
SELECT c.pr, c.sha, branch, 'dropped', backport_sha, 1, 0, NULL, ''
FROM verdict v
JOIN change c ON c.id = v.change_id
JOIN change k ON k.id = v.backport_id AND k.pr IS NULL
WHERE v.repo_id = :repo AND v.state = 'done';
