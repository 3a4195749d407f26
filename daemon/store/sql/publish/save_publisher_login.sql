UPDATE publisher SET login = :login WHERE repo_id = :repo;
