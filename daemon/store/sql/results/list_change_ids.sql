SELECT id, pr, sha FROM change WHERE repo_id = :repo;
