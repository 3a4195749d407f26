INSERT INTO git_commit (repo_id, sha, parents, committed_at, author, message)
VALUES (:repo, :sha, :parents, :committed_at, :author, :message)
ON CONFLICT DO NOTHING;
