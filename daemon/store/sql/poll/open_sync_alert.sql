INSERT INTO alert (repo_id, kind, message, opened_at) VALUES (:repo, 'sync', :message, :now);
