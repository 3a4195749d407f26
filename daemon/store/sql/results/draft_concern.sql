INSERT INTO draft_concern (repo_id, pr, branch, kind, due_at, message)
VALUES (:repo, :pr, :branch, :kind, :due_at, :message);
