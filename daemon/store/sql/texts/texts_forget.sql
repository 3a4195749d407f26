UPDATE pull SET parsed = 0 WHERE repo_id = :repo AND parsed;
UPDATE git_commit SET parsed = 0 WHERE repo_id = :repo AND parsed;
UPDATE pull_commit SET parsed = 0
WHERE parsed AND lookup_id IN (SELECT id FROM lookup WHERE repo_id = :repo);
