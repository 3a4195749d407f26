SELECT r.name, p.number, p.title, p.author, p.url, p.base, iif(l.pr IS NULL, p.state, 'merged'),
       coalesce(l.merged_at, p.merged_at), coalesce(l.sha, p.merge_sha), l.released_in,
       EXISTS (SELECT 1 FROM branch WHERE repo_id = :repo AND name = p.base AND l.pr IS NULL)
           AND NOT EXISTS (SELECT 1 FROM verdict WHERE repo_id = :repo AND pr = :pr)
FROM pull p
JOIN repo r ON r.id = p.repo_id
LEFT JOIN landing l ON l.repo_id = p.repo_id AND l.pr = p.number
WHERE p.repo_id = :repo AND p.number = :pr;
