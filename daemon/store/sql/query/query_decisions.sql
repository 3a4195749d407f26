SELECT pr, branch, kind, target, reason, decided_by, decided_at
FROM decision
WHERE repo_id = :repo AND pr = :pr AND forgotten_at IS NULL
ORDER BY id;
