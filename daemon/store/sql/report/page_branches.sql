SELECT json_object(
    'repo', r.name, 'name', b.name, 'status', b.status, 'head_sha', b.head_sha,
    'unlinked', (SELECT count(*) FROM branch_commit c
                 WHERE c.repo_id = r.id AND c.branch = b.name AND c.unexplained),
    'unmerged', (SELECT count(*) FROM loose_request q
                 WHERE q.repo_id = r.id AND q.kind = 'unmerged' AND q.branch = b.name))
FROM branch b
JOIN repo r ON r.id = b.repo_id
WHERE r.tracked AND :repo IN (0, r.id) AND b.tracked AND b.status <> 'deleted' AND NOT b.is_default
ORDER BY r.name, b.rank;
