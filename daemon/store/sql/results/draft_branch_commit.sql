INSERT INTO draft_branch_commit (repo_id, sha, branch, pr, unexplained)
VALUES (:repo, :sha, :branch, :pr, :unexplained);
