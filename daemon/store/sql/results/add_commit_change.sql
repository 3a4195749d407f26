INSERT INTO change (repo_id, sha) VALUES (:repo, :sha) RETURNING id;
