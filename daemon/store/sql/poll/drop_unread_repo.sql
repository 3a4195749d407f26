DELETE FROM repo_name WHERE repo_id = :repo;
DELETE FROM listing WHERE repo_id = :repo;
DELETE FROM repo WHERE id = :repo;
