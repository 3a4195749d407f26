INSERT INTO draft_loose_request (repo_id, kind, branch, change_id, because)
VALUES (:repo, :kind, :branch, (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr), :because);
