SELECT name, sha FROM ref WHERE repo_id = :repo AND kind = 'tag' ORDER BY name;
