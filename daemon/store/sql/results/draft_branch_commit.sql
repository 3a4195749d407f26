INSERT INTO draft_branch_commit (repo_id, sha, branch, change_id, is_last, unexplained)
VALUES (:repo, :sha, :branch, (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr),
        :unexplained, :unexplained);
