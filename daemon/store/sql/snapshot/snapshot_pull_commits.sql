SELECT c.lookup_id, c.sha, c.message, c.is_merge
FROM lookup l
JOIN pull_commit c ON c.lookup_id = l.id
WHERE l.repo_id = :repo
ORDER BY l.kind, l.subject, c.position;
