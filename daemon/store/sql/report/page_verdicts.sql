-- Newest first. json_patch() drops the nulls, which would be much of a large page.
SELECT json_patch('{}', json_object(
    'repo', r.name, 'pr', c.pr, 'title', p.title, 'author', p.author, 'url', p.url,
    'merged_at', l.merged_at, 'branch', v.branch, 'state', v.state, 'blocking', v.blocking,
    'wanted', v.wanted, 'wanted_at', v.wanted_at, 'wanted_because', v.wanted_because,
    'partial', nullif(v.partial, 0), 'backport_pr', k.pr, 'backport_sha', v.backport_sha,
    'released_in', v.released_in, 'note', v.note, 'pick', iif(v.state = 'missing', l.pick, NULL)))
FROM verdict v
JOIN repo r ON r.id = v.repo_id
JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch
JOIN change c ON c.id = v.change_id
JOIN pull p ON p.repo_id = v.repo_id AND p.number = c.pr
LEFT JOIN change k ON k.id = v.backport_id
LEFT JOIN landing l ON l.change_id = v.change_id
WHERE r.tracked AND :repo IN (0, r.id) AND b.status = 'active'
ORDER BY r.name, coalesce(l.merged_at, p.created_at) DESC, c.pr DESC;
