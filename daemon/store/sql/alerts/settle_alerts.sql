-- Sync and publish alerts are not conclusions: whoever opened one resolves it.
UPDATE alert
SET resolved_at = (SELECT max(github_time, alert.opened_at) FROM repo WHERE id = :repo),
    resolution = coalesce(
        (SELECT 'untracked' FROM repo WHERE id = :repo AND NOT tracked),
        (SELECT iif(b.tracked, b.status, 'untracked') FROM branch b
         WHERE b.repo_id = :repo AND b.name = alert.branch AND b.status <> 'active'),
        (SELECT iif(alert.kind = 'source-unmerged' AND v.state = 'done', 'settled',
                    nullif(v.state, alert.kind))
         FROM verdict v
         WHERE v.repo_id = :repo AND v.change_id = alert.change_id AND v.branch = alert.branch),
        'settled')
WHERE repo_id = :repo AND resolved_at IS NULL AND kind <> 'sync'
  AND (kind <> 'publish' OR (SELECT NOT tracked FROM repo WHERE id = :repo))
  AND NOT EXISTS (SELECT 1 FROM pending_alert p JOIN repo r ON r.id = p.repo_id
                  WHERE p.repo_id = :repo AND p.change_id = coalesce(alert.change_id, 0)
                    AND p.branch = alert.branch AND p.kind = alert.kind AND r.tracked);

-- Not from conclusions that newer facts may already have overtaken.
INSERT OR IGNORE INTO alert (repo_id, kind, change_id, branch, message, opened_at)
SELECT p.repo_id, p.kind, c.id, p.branch,
       p.message || coalesce(
           (SELECT '; the pick conflicts' || coalesce(
                       (SELECT ' without ' || group_concat(value, ', ') FROM json_each(q.changes)), '')
            FROM prerequisite q
            JOIN verdict v USING (repo_id, change_id, branch)
            JOIN branch b ON b.repo_id = :repo AND b.name = q.branch AND b.head_sha = q.head_sha
            WHERE q.repo_id = :repo AND q.change_id = p.change_id AND q.branch = p.branch
              AND v.applies = 'conflict' AND p.kind IN ('missing', 'reverted')), ''),
       r.github_time
FROM pending_alert p
JOIN repo r ON r.id = p.repo_id
LEFT JOIN change c ON c.id = p.change_id
WHERE p.repo_id = :repo AND p.due_at <= r.github_time AND r.tracked
  AND r.analysed_revision = r.revision
ORDER BY p.due_at, c.pr, c.sha, p.branch;
