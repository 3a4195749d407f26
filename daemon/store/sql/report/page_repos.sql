SELECT json_object('name', name, 'url', url, 'last_success_at', last_success_at,
                   'github_time', github_time, 'complete', analysed_revision IS revision,
                   'last_error', last_error)
FROM repo
WHERE tracked AND :repo IN (0, id)
ORDER BY name;
