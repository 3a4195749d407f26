SELECT name, sha FROM ref WHERE repo_id = :repo AND kind = 'branch' ORDER BY name;
