-- Where the token cannot see permissions, the author's association with the repository stands in.
SELECT k.comment_id, k.lines, coalesce(c.body, ''), c.author, c.created_at, c.number,
       c.author IS NOT NULL
           AND coalesce(c.may_write, c.association IN ('OWNER', 'MEMBER', 'COLLABORATOR')),
       EXISTS (SELECT 1 FROM pull WHERE repo_id = :repo AND number = c.number),
       EXISTS (SELECT 1 FROM post WHERE repo_id = :repo AND kind = 'issue' AND remote_id = c.number)
FROM command k INDEXED BY command_unread
LEFT JOIN comment c ON c.repo_id = :repo AND c.id = k.comment_id
WHERE k.repo_id = :repo AND k.is_unread
ORDER BY c.created_at, k.comment_id;
