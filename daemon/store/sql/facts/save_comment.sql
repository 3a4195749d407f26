-- A command outlives its author's right to give one, but they cannot reword it any more: that edit
-- is ignored.
INSERT INTO comment (repo_id, id, number, author, association, may_write, created_at, body)
VALUES (:repo, :id, :number, :author, :association, :may_write, :created_at, :body)
ON CONFLICT (repo_id, id) DO UPDATE
SET body = :body, association = :association, may_write = :may_write
WHERE body <> :body
  AND NOT (:is_command
           AND coalesce(may_write, association IN ('OWNER', 'MEMBER', 'COLLABORATOR'))
           AND NOT coalesce(:may_write, :association IN ('OWNER', 'MEMBER', 'COLLABORATOR')));
