-- A PR with no description has its commit's.
SELECT coalesce(p.title, substr(g.message, 1, instr(g.message || char(10), char(10)) - 1), ''),
       substr(coalesce(p.body, substr(g.message, instr(g.message || char(10), char(10)))), 1, 3000),
       coalesce(p.author, g.author), p.head, p.labels
FROM change c
LEFT JOIN landing l ON l.change_id = c.id
LEFT JOIN pull p ON p.repo_id = c.repo_id AND p.number = c.pr
LEFT JOIN git_commit g ON g.repo_id = c.repo_id AND g.sha = l.sha
WHERE c.id = :change;
