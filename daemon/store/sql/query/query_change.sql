SELECT s.repo, s.pr, s.title, s.author, s.url, coalesce(l.branch, p.base),
       iif(l.change_id IS NULL, coalesce(p.state, 'closed'), 'merged'),
       coalesce(l.merged_at, p.merged_at), s.sha, l.released_in, l.role, l.compared, c.id,
       coalesce(l.role = 'backport',
                EXISTS (SELECT 1 FROM branch
                        WHERE repo_id = c.repo_id AND name = p.base AND NOT is_default))
           AND NOT EXISTS (SELECT 1 FROM verdict WHERE repo_id = c.repo_id AND change_id = c.id)
FROM change c
JOIN changes s ON s.id = c.id
LEFT JOIN pull p ON p.repo_id = c.repo_id AND p.number = c.pr
LEFT JOIN landing l ON l.change_id = c.id
WHERE c.id = :change;
