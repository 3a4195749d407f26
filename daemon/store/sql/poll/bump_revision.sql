UPDATE repo SET revision = revision + 1 WHERE id = :repo;
