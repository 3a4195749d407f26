SELECT name FROM branch WHERE repo_id = :repo AND status = 'active' ORDER BY rank, name;
