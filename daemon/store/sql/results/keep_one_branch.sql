INSERT INTO new_branch SELECT * FROM branch WHERE repo_id = :repo AND name = :branch;
