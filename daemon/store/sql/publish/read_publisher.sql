SELECT login FROM publisher WHERE repo_id = :repo;
