SELECT kind = 'tag', name, sha FROM ref WHERE repo_id = :repo ORDER BY kind, name;
