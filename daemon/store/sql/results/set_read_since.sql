-- What lies further back is not read yet, so the conclusions are no longer complete.
UPDATE repo SET read_since = :read_since, revision = revision + 1 WHERE id = :repo;
