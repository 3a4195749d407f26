SELECT c.pr, d.branch, d.kind, d.target, d.reason, d.decided_by, d.decided_at
FROM change c
JOIN decision d ON d.repo_id = c.repo_id AND d.change_id = c.id
WHERE c.repo_id = :repo AND c.pr = :pr AND d.forgotten_at IS NULL
ORDER BY d.id;
