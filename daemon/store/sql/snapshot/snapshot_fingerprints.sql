SELECT f.lookup_id, f.path, f.previous_path, f.visible, f.lines
FROM lookup l
JOIN fingerprint f ON f.lookup_id = l.id
WHERE l.repo_id = :repo
ORDER BY l.kind, l.subject;
