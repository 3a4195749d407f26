DELETE FROM mirror WHERE repo_id = :repo;
DELETE FROM prerequisite WHERE repo_id = :repo;
UPDATE repo SET revision = revision + 1 WHERE id = :repo;
DELETE FROM lookup WHERE repo_id = :repo AND kind = 'trial-pick';
