INSERT INTO repo_name (name, repo_id) VALUES (:name, :repo)
ON CONFLICT (name) DO UPDATE SET repo_id = excluded.repo_id WHERE repo_id <> excluded.repo_id;
