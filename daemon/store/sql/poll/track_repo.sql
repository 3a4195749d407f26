UPDATE repo
SET tracked = 1, policy = coalesce(:policy, policy),
    revision = revision + (policy <> coalesce(:policy, policy))
WHERE id = :repo AND (NOT tracked OR policy <> :policy);
