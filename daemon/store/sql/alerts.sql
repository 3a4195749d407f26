-- Opens, resolves and logs alerts.

-- name: reword_sync_alert
UPDATE alert SET message = :message
WHERE repo_id = :repo AND kind = 'sync' AND resolved_at IS NULL;

-- name: open_sync_alert
INSERT INTO alert (repo_id, kind, message, opened_at) VALUES (:repo, 'sync', :message, :now);

-- name: resolve_sync_alert
UPDATE alert SET resolved_at = max(:now, opened_at), resolution = :resolution
WHERE repo_id = :repo AND kind = 'sync' AND resolved_at IS NULL;

-- name: list_unlogged_alerts
SELECT a.kind, r.name, c.pr, a.branch, a.message,
       coalesce((SELECT url FROM changes WHERE id = c.id), r.url), NOT a.opening_logged,
       iif(a.resolved_at IS NULL, NULL, coalesce(a.resolution, 'settled')),
       (SELECT sha FROM changes WHERE id = c.id), a.is_urgent,
       (SELECT group_concat(i.value, ' ') FROM security_fix f, json_each(f.advisories) i
        WHERE f.repo_id = :repo AND f.change_id = c.id),
       (SELECT is_quiet FROM verdict WHERE (repo_id, change_id, branch) = (:repo, c.id, a.branch))
FROM alert a INDEXED BY alert_unlogged
JOIN repo r ON r.id = a.repo_id
LEFT JOIN change c ON c.id = a.change_id
WHERE a.repo_id = :repo
  AND (NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged))
ORDER BY a.id;

-- name: mark_alerts_logged
UPDATE alert INDEXED BY alert_unlogged
SET opening_logged = 1, resolution_logged = resolved_at IS NOT NULL
WHERE repo_id = :repo AND (NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged));

-- name: list_untracked_with_alerts
SELECT id FROM repo r
WHERE NOT tracked
  AND (EXISTS (SELECT 1 FROM alert WHERE repo_id = r.id AND resolved_at IS NULL)
       OR EXISTS (SELECT 1 FROM alert WHERE repo_id = r.id AND
                  (NOT opening_logged OR (resolved_at IS NOT NULL AND NOT resolution_logged))));

-- name: mute_older_alerts
-- Alerts open in the order in which they fell due, so the highest ids are the most recent.
UPDATE alert SET opening_logged = 1
WHERE id IN (SELECT id FROM alert
             WHERE repo_id = :repo AND resolved_at IS NULL AND NOT opening_logged
             ORDER BY is_urgent DESC, id DESC LIMIT -1 OFFSET :kept);

-- name: resolve_alerts
-- Sync and publish alerts are not conclusions: whoever opened one resolves it. One about a change
-- that proves to be a security fix makes way for an urgent one.
UPDATE alert
SET resolved_at = (SELECT max(github_time, alert.opened_at) FROM repo WHERE id = :repo),
    resolution = coalesce(
        (SELECT 'untracked' FROM repo WHERE id = :repo AND NOT tracked),
        (SELECT iif(b.tracked, b.status, 'untracked') FROM branch b
         WHERE b.repo_id = :repo AND b.name = alert.branch AND b.status <> 'active'),
        (SELECT 'escalated' FROM pending_alert p
         WHERE (p.repo_id, p.change_id, p.branch, p.kind) = (:repo, alert.change_id, alert.branch, alert.kind)),
        (SELECT iif(alert.kind = 'advisory' OR alert.kind = 'source-unmerged' AND v.state = 'done', 'settled',
                    nullif(v.state, alert.kind))
         FROM verdict v
         WHERE v.repo_id = :repo AND v.change_id = alert.change_id AND v.branch = alert.branch),
        'settled')
WHERE repo_id = :repo AND resolved_at IS NULL AND kind <> 'sync'
  AND (kind <> 'publish' OR (SELECT NOT tracked FROM repo WHERE id = :repo))
  AND NOT EXISTS (SELECT 1 FROM pending_alert p JOIN repo r ON r.id = p.repo_id
                  WHERE p.repo_id = :repo AND p.change_id = coalesce(alert.change_id, 0)
                    AND p.branch = alert.branch AND p.kind = alert.kind AND r.tracked
                    AND p.is_urgent <= alert.is_urgent);

-- name: list_due_alerts
-- Not from conclusions that newer facts or rules may already have overtaken.
SELECT p.kind, c.id AS change, p.branch, p.message, p.is_urgent
FROM pending_alert p
JOIN repo r ON r.id = p.repo_id
LEFT JOIN change c ON c.id = p.change_id
WHERE p.repo_id = :repo AND p.due_at <= r.github_time AND r.tracked
  AND r.analysed_revision = r.revision AND r.analysed_rules = :rules
  -- The + lets the index serve its expression.
  AND NOT EXISTS (SELECT 1 FROM alert a
                  WHERE a.repo_id = :repo AND coalesce(a.change_id, 0) = +p.change_id
                    AND a.branch = p.branch AND a.kind = p.kind AND a.resolved_at IS NULL
                    AND a.is_urgent >= p.is_urgent)
ORDER BY p.due_at, c.pr, c.sha, p.branch;

-- name: open_alert
INSERT INTO alert (repo_id, kind, change_id, branch, message, is_urgent, opened_at)
SELECT id, :kind, :change, :branch, :message, :is_urgent, github_time FROM repo WHERE id = :repo;

-- name: move_repo_alerts
UPDATE alert SET repo_id = :heir WHERE repo_id = :repo;
