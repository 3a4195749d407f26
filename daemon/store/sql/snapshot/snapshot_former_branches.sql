SELECT b.name, b.status, b.tracked,
       (SELECT group_concat('#' || v.pr, ', ') FROM verdict v
        WHERE v.state = 'missing' AND v.repo_id = b.repo_id AND v.branch = b.name)
FROM branch b
WHERE b.repo_id = :repo;
