INSERT INTO decision (repo_id, pr, branch, kind, target, reason, decided_by, decided_at)
VALUES (:repo, :pr, :branch, :kind, :target, :reason, :decided_by, :decided_at);
