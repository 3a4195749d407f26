UPDATE repo SET github_time = :time WHERE id = :repo;
