INSERT INTO history_gap (repo_id, sha, child_at, pages_owed)
SELECT :repo, :sha, :child_at, :pages_owed
WHERE NOT EXISTS (SELECT 1 FROM git_commit WHERE repo_id = :repo AND sha = :sha)
ON CONFLICT DO UPDATE
SET child_at = max(child_at, :child_at), pages_owed = max(pages_owed, :pages_owed);
