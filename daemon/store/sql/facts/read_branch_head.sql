SELECT sha FROM ref WHERE repo_id = :repo AND kind = 'branch' AND name = :name;
