SELECT (SELECT count(*) FROM pull WHERE repo_id = :repo),
       (SELECT count(*) FROM branch WHERE repo_id = :repo AND status = 'active' AND NOT is_default),
       (SELECT count(*) FROM verdict WHERE repo_id = :repo AND state = 'done'),
       (SELECT count(*) FROM verdict v
        JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch AND b.status = 'active'
        WHERE v.repo_id = :repo AND v.state = 'missing'),
       (SELECT count(*) FROM alert WHERE repo_id = :repo AND resolved_at IS NULL);
