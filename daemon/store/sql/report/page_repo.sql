SELECT json_object('url', url, 'github_time', github_time,
                   'names', (SELECT json_group_array(name) FROM repo_name WHERE repo_id = :repo))
FROM repo
WHERE id = :repo;
