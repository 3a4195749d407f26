SELECT id, number, author, association, body, created_at, may_write IS NULL, may_write
FROM comment
WHERE repo_id = :repo
ORDER BY id;
