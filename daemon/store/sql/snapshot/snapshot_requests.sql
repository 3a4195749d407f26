SELECT c.pr, c.sha, branch, wanted_by, origin, is_candidate, in_force, wanted_at, because
FROM request q
JOIN change c ON c.id = q.change_id
WHERE q.repo_id = :repo;
