SELECT f.path, iif(f.visible, f.lines, NULL), f.is_new
FROM change c
JOIN landing l ON l.change_id = c.id
JOIN fingerprint f ON f.lookup_id = coalesce(
    (SELECT id FROM lookup WHERE repo_id = c.repo_id AND kind = 'pull-files' AND subject = '' || c.pr),
    (SELECT id FROM lookup WHERE repo_id = c.repo_id AND kind = 'commit-files' AND subject = l.sha))
WHERE c.id = :change
ORDER BY f.path;
