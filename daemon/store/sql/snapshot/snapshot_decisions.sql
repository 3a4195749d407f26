SELECT pr, branch, kind, target, reason, decided_by
FROM decision
WHERE repo_id = :repo AND forgotten_at IS NULL
ORDER BY id;
