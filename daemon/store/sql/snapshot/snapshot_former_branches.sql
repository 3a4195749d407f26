SELECT b.name, b.status, b.tracked,
       (SELECT group_concat('#' || c.pr, ', ') FROM verdict v JOIN change c ON c.id = v.change_id
        WHERE v.state = 'missing' AND v.repo_id = b.repo_id AND v.branch = b.name)
FROM branch b
WHERE b.repo_id = :repo;
