-- What a text refers to depends on the repository's name, and on which branch is the default.
UPDATE pull SET parsed = 0 WHERE repo_id = :repo AND parsed;
UPDATE git_commit SET parsed = 0 WHERE repo_id = :repo AND parsed;
