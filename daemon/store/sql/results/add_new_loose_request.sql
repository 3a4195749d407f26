INSERT INTO new_loose_request (repo_id, kind, branch, change_id, because)
VALUES (:repo, :kind, :branch, :change_id, :because);
