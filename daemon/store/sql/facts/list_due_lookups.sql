SELECT kind, subject, version FROM lookup
WHERE repo_id = :repo AND retry_at <= :now
ORDER BY retry_at
LIMIT :most;
