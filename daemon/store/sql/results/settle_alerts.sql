UPDATE alert
SET resolved_at = (SELECT max(github_time, alert.opened_at) FROM repo WHERE id = :repo),
    resolution = coalesce(
        (SELECT 'untracked' FROM repo WHERE id = :repo AND NOT tracked),
        (SELECT iif(b.tracked, b.status, 'untracked') FROM branch b
         WHERE b.repo_id = :repo AND b.name = alert.branch AND b.status <> 'active'),
        (SELECT iif(alert.kind = 'source-unmerged' AND v.state = 'done', 'settled',
                    nullif(v.state, alert.kind))
         FROM verdict v WHERE v.repo_id = :repo AND v.pr = alert.pr AND v.branch = alert.branch),
        'settled')
WHERE repo_id = :repo AND resolved_at IS NULL AND kind <> 'sync'
  AND NOT EXISTS (SELECT 1 FROM concern c JOIN repo r ON r.id = c.repo_id
                  WHERE c.repo_id = :repo AND c.pr = alert.pr AND c.branch = alert.branch
                    AND c.kind = alert.kind AND r.tracked);

-- Not from conclusions that newer facts may already have overtaken.
INSERT OR IGNORE INTO alert (repo_id, kind, pr, branch, message, opened_at)
SELECT c.repo_id, c.kind, c.pr, c.branch, c.message, r.github_time
FROM concern c
JOIN repo r ON r.id = c.repo_id
WHERE c.repo_id = :repo AND c.due_at <= r.github_time AND r.tracked
  AND r.judged_revision = r.revision
ORDER BY c.due_at, c.pr, c.branch;
