SELECT json_patch('{}', json_object(
    'repo', r.name, 'pr', s.pr, 'branch', k.branch, 'backport_pr', c.pr,
    'backport_sha', k.backport_sha, 'backported_at', k.backported_at, 'status', k.status,
    'evidence', k.evidence, 'detail', k.detail))
FROM link k
JOIN change s ON s.id = k.source_id
JOIN change c ON c.id = k.backport_id
JOIN repo r ON r.id = k.repo_id
JOIN branch b ON b.repo_id = k.repo_id AND b.name = k.branch
WHERE r.tracked AND :repo IN (0, r.id) AND b.status = 'active'
ORDER BY k.backported_at NULLS LAST, coalesce('' || c.pr, c.sha);
