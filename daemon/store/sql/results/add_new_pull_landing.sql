INSERT INTO new_pull_landing (repo_id, sha, change_id)
VALUES (:repo, :sha, :change_id);
