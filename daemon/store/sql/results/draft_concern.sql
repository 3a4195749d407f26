INSERT INTO draft_concern (repo_id, change_id, branch, kind, due_at, message)
VALUES (:repo, (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr),
        :branch, :kind, :due_at, :message);
