SELECT name FROM branch WHERE repo_id = :repo AND NOT is_default ORDER BY rank, name;
