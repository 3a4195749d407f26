SELECT c.lookup_id, c.sha,
       rtrim(substr(c.message, 1, min(instr(c.message || char(10), char(10)) - 1, 500)), char(13)),
       c.is_merge
FROM lookup l
JOIN pull_commit c ON c.lookup_id = l.id
WHERE l.repo_id = :repo
ORDER BY l.kind, l.subject, c.position;
