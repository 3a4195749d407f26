INSERT INTO decision (repo_id, change_id, branch, kind, target, reason, decided_by, decided_at)
VALUES (:repo, (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr),
        :branch, :kind, :target, :reason, :decided_by, :decided_at);
