SELECT r.name, p.number, p.title, p.author, p.url, p.base, iif(l.change_id IS NULL, p.state, 'merged'),
       coalesce(l.merged_at, p.merged_at), coalesce(l.sha, p.merge_sha), l.released_in,
       EXISTS (SELECT 1 FROM branch WHERE repo_id = :repo AND name = p.base AND l.change_id IS NULL)
           AND NOT EXISTS (SELECT 1 FROM verdict WHERE repo_id = :repo AND change_id = c.id)
FROM pull p
JOIN repo r ON r.id = p.repo_id
JOIN change c ON c.repo_id = p.repo_id AND c.pr = p.number
LEFT JOIN landing l ON l.change_id = c.id
WHERE p.repo_id = :repo AND p.number = :pr;
