INSERT INTO draft_loose_request (repo_id, kind, branch, pr, because)
VALUES (:repo, :kind, :branch, :pr, :because);
