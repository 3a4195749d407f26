SELECT json_object('unlinked', json_group_array(json_object(
    'branch', u.branch, 'pr', c.pr, 'sha', c.sha, 'id', c.id)))
FROM branch_commit u
JOIN branch b ON b.repo_id = u.repo_id AND b.name = u.branch AND b.status = 'active'
JOIN change c ON c.id = u.change_id
WHERE u.repo_id = :repo AND u.unexplained;
