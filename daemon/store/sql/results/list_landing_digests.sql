SELECT change_id, digest FROM landing WHERE repo_id = :repo;
