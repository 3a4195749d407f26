-- The author's standing is kept as first seen: a request outlives its author's membership.
INSERT INTO comment (repo_id, id, number, author, association, created_at, body)
VALUES (:repo, :id, :number, :author, :association, :created_at, :body)
ON CONFLICT (repo_id, id) DO UPDATE SET body = :body, association = :association WHERE body <> :body;
