SELECT name, default_branch, policy FROM repo WHERE id = :repo;
