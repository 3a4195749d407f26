INSERT INTO new_pending_alert (repo_id, change_id, branch, kind, due_at, message)
VALUES (:repo, :change_id, :branch, :kind, :due_at, :message);
