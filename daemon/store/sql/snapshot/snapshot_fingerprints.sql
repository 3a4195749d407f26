SELECT f.lookup_id, f.path, f.previous_path, f.visible, f.is_new, f.lines, f.places, f.is_deleted
FROM lookup l
JOIN fingerprint f ON f.lookup_id = l.id
WHERE l.repo_id = :repo;
