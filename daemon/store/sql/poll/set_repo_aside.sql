-- No name on GitHub holds an @, so the views keep the two repositories apart.
UPDATE repo SET tracked = 0, name = name || '@' || github_id WHERE id = :repo;
DELETE FROM repo_name WHERE repo_id = :repo;
INSERT OR REPLACE INTO repo_name (name, repo_id) SELECT name, id FROM repo WHERE id = :repo;
