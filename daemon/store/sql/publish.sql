-- What we post to GitHub, and what it shows of that.

-- name: draft_post
INSERT INTO post (repo_id, kind, subject, number, sha, title, presence, may_create, remote_id, body)
VALUES (:repo, :kind, :subject, :number, :sha, :title, iif(:kind = 'reaction', 'absent', 'unknown'),
        :may_create, :reacts_to, :body)
ON CONFLICT DO UPDATE
SET sha = :sha, title = :title, body = :body,
    may_create = :may_create OR (may_create AND :kind = 'issue'),
    shown = iif(:kind IN ('issue', 'status', 'review'), NULL, shown),
    held_until = iif(body = :body AND sha IS :sha, held_until, NULL)
WHERE body <> :body OR title IS NOT :title OR may_create <> :may_create
   OR :kind IN ('issue', 'status');

-- name: count_replies_to
-- One in this thread counts as enough.
SELECT coalesce(sum(iif(number = :number, :enough, 1)), 0) FROM post
WHERE repo_id = :repo AND kind = 'reply' AND subject = number || '/' || :login;

-- name: list_owed_posts
-- Statuses go first, but for a new issue, which they link to. Of the rest, what has failed goes last, so
-- that it holds up nothing else. A status is for an active branch.
SELECT id, problem
FROM post INDEXED BY post_owed
WHERE repo_id = :repo
  AND shown IS NOT body AND presence <> 'dropped' AND (may_create OR presence <> 'absent')
  AND coalesce(held_until, 0) <= :now
  AND CASE kind WHEN 'comment' THEN :comment
                WHEN 'issue' THEN :issue
                WHEN 'status' THEN :status AND subject IN (
                    SELECT name FROM branch WHERE repo_id = :repo AND status = 'active')
                WHEN 'review' THEN :review
                ELSE :comment OR :issue END
ORDER BY (kind, failures) <> ('issue', 0) OR presence = 'posted', kind <> 'status', failures,
         instr('issue review reaction reply comment', kind),
         presence = 'posted', id;

-- name: read_post
SELECT p.id, p.kind, p.subject, p.sha, p.title, p.body, p.number, p.may_create,
       (SELECT r.url || '/issues/' || i.remote_id FROM post i JOIN repo r ON r.id = i.repo_id
        WHERE i.repo_id = p.repo_id AND i.kind = 'issue' AND i.subject = p.subject
          AND i.presence = 'posted') AS issue_url,
       p.presence, p.remote_id, p.shown, p.failures, p.problem
FROM post p
WHERE p.id = :id;

-- name: save_post
UPDATE post
SET presence = :presence, remote_id = :remote_id, shown = :shown, held_until = :held_until,
    failures = :failures, problem = :problem
WHERE id = :id;

-- name: find_marked_comment
SELECT id, body FROM comment
WHERE repo_id = :repo AND number = :number AND author = :login COLLATE NOCASE
  AND substr(body, 1, length(:marker)) = :marker
ORDER BY id
LIMIT 1;

-- name: notice_altered_post
-- Once an hour at most, or two that disagree would take turns at every poll.
UPDATE post
SET shown = :body, held_until = repaired_at + :pause,
    repaired_at = max(:now, coalesce(repaired_at + :pause, 0))
WHERE repo_id = :repo AND kind IN ('comment', 'reply') AND remote_id = :id AND presence = 'posted'
  AND rtrim(shown, char(10, 13, 32)) <> rtrim(:body, char(10, 13, 32));

-- name: notice_unknown_post
UPDATE publisher SET drafted_from = NULL
WHERE repo_id = :repo AND drafted_from IS NOT NULL
  AND NOT EXISTS (SELECT 1 FROM comment WHERE repo_id = :repo AND id = :id)
  AND NOT EXISTS (SELECT 1 FROM post WHERE repo_id = :repo AND remote_id = :id);

-- name: doubt_posts
UPDATE post SET shown = NULL
WHERE repo_id = :repo AND presence = 'posted'
  AND (kind = 'review' OR kind IN ('issue', 'status') AND subject IN (
           SELECT name FROM branch WHERE repo_id = :repo AND status = 'active'));

-- name: read_publisher
SELECT login FROM publisher WHERE repo_id = :repo;

-- name: stop_publisher
DELETE FROM publisher WHERE repo_id = :repo;
UPDATE post SET may_create = 0, failures = 0, problem = NULL WHERE repo_id = :repo;
UPDATE alert
SET resolved_at = (SELECT max(github_time, alert.opened_at) FROM repo WHERE id = :repo),
    resolution = 'switched off'
WHERE repo_id = :repo AND kind = 'publish' AND resolved_at IS NULL;

-- name: start_publisher
INSERT INTO publisher (repo_id, last_alert_id)
VALUES (:repo, iif(:comment, (SELECT coalesce(max(id), 0) FROM alert), NULL))
ON CONFLICT DO UPDATE SET last_alert_id = excluded.last_alert_id
WHERE (last_alert_id IS NOT NULL) <> :comment;

-- name: take_publisher_news
WITH now (summary) AS MATERIALIZED (
    SELECT json_array(:version, r.analysed_revision, r.analysed_rules, r.analyse_again_at, r.policy,
                      r.issues_due_at IS NULL,
                      (SELECT count(*) + count(forgotten_at) + count(lapsed_at) FROM decision
                       WHERE repo_id = :repo),
                      (SELECT count(*) FROM lookup
                       WHERE repo_id = :repo AND outcome = 'absent'
                         AND saved_at > r.github_time - :awaited_for),
                      (SELECT json_array(count(*), max(id)) FROM alert INDEXED BY alert_open
                       WHERE repo_id = :repo AND resolved_at IS NULL AND branch IS NOT NULL))
    FROM repo r
    WHERE r.id = :repo
)
UPDATE publisher SET drafted_from = (SELECT summary FROM now)
WHERE repo_id = :repo AND drafted_from IS NOT (SELECT summary FROM now)
RETURNING 1;

-- name: list_commented_pulls
WITH alerted (pr, last_id) AS MATERIALIZED (
    SELECT c.pr, max(a.id)
    FROM alert a JOIN change c ON c.id = a.change_id
    WHERE a.repo_id = :repo AND a.resolved_at IS NULL AND c.pr IS NOT NULL AND a.kind <> 'advisory'
      -- A comment would point at the lines that a quiet security fix has not reached.
      AND NOT EXISTS (SELECT 1 FROM verdict
                      WHERE (repo_id, change_id, branch) = (:repo, c.id, a.branch) AND is_quiet)
    GROUP BY c.pr
), fresh (pr) AS MATERIALIZED (
    SELECT pr FROM alerted WHERE last_id > (SELECT last_alert_id FROM publisher WHERE repo_id = :repo)
), marked (pr) AS MATERIALIZED (
    SELECT number FROM comment WHERE repo_id = :repo AND substr(body, 1, length(:marker)) = :marker
), chosen (pr) AS (
    SELECT pr FROM fresh
    UNION SELECT pr FROM marked
    UNION SELECT number FROM post WHERE repo_id = :repo AND kind = 'comment'
)
SELECT change.id, c.pr, p.id IS NOT NULL OR c.pr IN marked,
       c.pr IN fresh AND coalesce(NOT p.may_create AND p.presence <> 'posted', 1),
       p.may_create AND c.pr IN (SELECT pr FROM alerted)
FROM chosen c
JOIN change ON change.repo_id = :repo AND change.pr = c.pr
LEFT JOIN post p ON p.repo_id = :repo AND p.kind = 'comment' AND p.subject = '' || c.pr
WHERE p.presence IS NOT 'dropped'
ORDER BY c.pr DESC;

-- name: pass_alerts
UPDATE publisher SET last_alert_id = (SELECT coalesce(max(id), 0) FROM alert) WHERE repo_id = :repo;

-- name: drop_ended_reviews
DELETE FROM post
WHERE repo_id = :repo AND kind = 'review'
  AND sha NOT IN (SELECT head_sha FROM pull WHERE repo_id = :repo AND state = 'open');

-- name: list_reviewed_links
WITH open_link AS MATERIALIZED (
    SELECT k.*, c.pr
    FROM link k
    CROSS JOIN branch b ON b.repo_id = :repo AND b.name = k.branch AND b.status = 'active'
    CROSS JOIN change c ON c.id = k.backport_id
    WHERE k.repo_id = :repo AND k.review IS NOT NULL
)
SELECT p.head_sha, p.number AS pr, s.pr AS source_pr, s.sha AS source_sha, k.fidelity, k.difference,
       iif((SELECT d.kind <> 'want' FROM decision d
            WHERE d.repo_id = :repo AND d.change_id = k.source_id AND d.branch = k.branch
              AND d.kind IN ('waive', 'defer', 'want')
              AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
            ORDER BY d.decided_at DESC, d.id DESC LIMIT 1),
           'success', coalesce(k.review, 'success')) AS review
FROM pull p
LEFT JOIN open_link k ON k.pr = p.number
LEFT JOIN changes s ON s.id = k.source_id
WHERE p.repo_id = :repo AND p.state = 'open'
  AND (k.pr IS NOT NULL OR EXISTS (SELECT 1 FROM post WHERE repo_id = :repo AND kind = 'review'
                                                        AND subject = p.head_sha))
-- The reviews' names sort the worst first.
ORDER BY p.head_sha, k.pr IS NULL, review, k.fidelity IS 'identical', s.pr, s.sha, p.number;

-- name: list_active_branches
SELECT name FROM branch WHERE repo_id = :repo AND status = 'active' ORDER BY rank, name;

-- name: list_ended_issues
SELECT subject FROM post
WHERE repo_id = :repo AND kind = 'issue'
  AND subject NOT IN (SELECT name FROM branch WHERE repo_id = :repo AND status = 'active');

-- name: end_issue
UPDATE post SET body = :body, may_create = 0
WHERE repo_id = :repo AND kind = 'issue' AND subject = :branch;

-- name: save_publisher_login
UPDATE publisher SET login = :login WHERE repo_id = :repo;

-- name: open_publish_alert
INSERT OR REPLACE INTO alert (id, repo_id, kind, message, opened_at, opening_logged)
SELECT a.id, :repo, 'publish', :message, coalesce(a.opened_at, :now), coalesce(a.opening_logged, 0)
FROM (SELECT 1)
LEFT JOIN alert a ON a.repo_id = :repo AND a.kind = 'publish' AND a.resolved_at IS NULL
WHERE a.message IS NOT :message;

-- name: resolve_publish_alert
UPDATE alert SET resolved_at = max(:now, opened_at), resolution = 'recovered'
WHERE repo_id = :repo AND kind = 'publish' AND resolved_at IS NULL;
