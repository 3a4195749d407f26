SELECT c.pr, d.branch, d.kind, d.target, d.reason, d.decided_by, d.decided_at, c.sha, d.after_tag
FROM decision d
JOIN changes c ON c.id = d.change_id
WHERE d.repo_id = :repo AND d.change_id = :change AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
ORDER BY d.decided_at, d.id;
