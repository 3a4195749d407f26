UPDATE repo SET has_mirror = 0, revision = revision + 1 WHERE id = :repo AND has_mirror;
