INSERT INTO new_branch_commit (repo_id, sha, branch, change_id, is_last, role, unexplained,
                               released_in)
VALUES (:repo, :sha, :branch, :change_id, :is_last, :role, :unexplained, :released_in);
