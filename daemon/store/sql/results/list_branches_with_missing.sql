SELECT b.name,
       (SELECT group_concat(coalesce('#' || c.pr, substr(c.sha, 1, 10)), ', ')
        FROM verdict v JOIN change c ON c.id = v.change_id
        WHERE v.state = 'missing' AND v.repo_id = b.repo_id AND v.branch = b.name)
FROM branch b
WHERE b.repo_id = :repo AND b.status = 'active' AND NOT b.is_default;
