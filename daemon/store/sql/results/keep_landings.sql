DELETE FROM landing INDEXED BY landing_by_role
WHERE repo_id = :repo AND change_id NOT IN (SELECT value FROM json_each(:change_ids));
