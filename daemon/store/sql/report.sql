-- What the page and the metrics read.

-- name: page_repo
SELECT json_object('url', url, 'github_time', github_time,
                   'names', (SELECT json_group_array(name) FROM repo_name WHERE repo_id = :repo))
FROM repo
WHERE id = :repo;

-- name: page_unlinked
SELECT json_object('unlinked', json_group_array(json_object(
    'branch', u.branch, 'pr', c.pr, 'sha', c.sha, 'id', c.id)))
FROM branch_commit u
JOIN branch b ON b.repo_id = u.repo_id AND b.name = u.branch AND b.status = 'active'
JOIN change c ON c.id = u.change_id
WHERE u.repo_id = :repo AND u.unexplained;

-- name: page_backlog
-- How many changes each branch was owed at the end of each day on which that changed. It goes by the
-- dates of requests, arrivals, waivers and reverts, so that the first sync already shows the past.
WITH asked AS (
    SELECT v.change_id, v.branch, v.blocking, v.arrived_at,
           coalesce(q.wanted_at, v.backported_at, r.github_time) AS opened_at,
           (SELECT iif(d.kind = 'want', NULL, d.decided_at) FROM decision d
            WHERE d.repo_id = :repo AND d.change_id = v.change_id AND d.branch = v.branch
              AND d.kind IN ('waive', 'defer', 'want') AND d.forgotten_at IS NULL AND d.lapsed_at IS NULL
            ORDER BY d.decided_at DESC, d.id DESC LIMIT 1) AS waived_at
    FROM verdict v
    JOIN repo r ON r.id = v.repo_id
    JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch
    -- An offer is no debt, even if it was taken.
    LEFT JOIN request q ON q.repo_id = v.repo_id AND q.change_id = v.change_id AND q.branch = v.branch
                       AND NOT q.is_candidate
    WHERE v.repo_id = :repo AND b.status = 'active' AND (v.blocking OR q.wanted_at IS NOT NULL)
), debt AS (
    -- An end with no date of its own is when we saw it. If we never did, nothing was owed.
    SELECT change_id, branch, opened_at,
           iif(blocking, NULL, coalesce(
               min(arrived_at, waived_at), arrived_at, waived_at,
               (SELECT max(s.changed_at) FROM state_change s
                WHERE s.repo_id = :repo AND s.change_id = a.change_id AND s.branch = a.branch
                  AND s.old_state IN ('missing', 'pending', 'likely', 'reverted')),
               0)) AS settled_at
    FROM asked a
), event AS (
    SELECT change_id, branch, opened_at AS moment, 1 AS step FROM debt
    UNION ALL
    SELECT change_id, branch, settled_at, -1 FROM debt WHERE settled_at IS NOT NULL
    -- A backport that was reverted paid the debt for as long as it stood.
    UNION ALL
    SELECT d.change_id, d.branch, iif(edge.value < 0, k.backported_at, k.reverted_at), edge.value
    FROM debt d
    JOIN link k ON k.repo_id = :repo AND k.source_id = d.change_id AND k.branch = d.branch
    JOIN json_each('[-1, 1]') edge
    WHERE k.status = 'reverted' AND k.reverted_at > k.backported_at
), balance AS (
    SELECT change_id, branch, moment,
           sum(step) OVER (PARTITION BY change_id, branch ORDER BY moment, step ROWS UNBOUNDED PRECEDING) AS after,
           step
    FROM event
), daily AS (
    SELECT branch, min(moment, (SELECT github_time FROM repo WHERE id = :repo)) / 86400 * 86400 AS day,
           sum(step) AS step
    FROM balance
    WHERE after = (step > 0) -- the steps between owed and not
    GROUP BY 1, 2
), running AS (
    SELECT branch, day, sum(step) OVER (PARTITION BY branch ORDER BY day) AS owed
    FROM daily
    ORDER BY day
)
SELECT json_object('backlog', json_group_array(json_object('branch', branch, 'day', day, 'owed', owed)))
FROM running;

-- name: metric_samples
-- Counts of zero have a row too: a series that vanishes would leave its last value on a graph.
WITH tracked AS (SELECT * FROM repo WHERE tracked AND id = coalesce(:repo, id)),
active AS (
    SELECT r.id, r.name AS repo, r.github_time, b.name AS branch
    FROM tracked r JOIN branch b ON b.repo_id = r.id AND b.status = 'active'
)
SELECT 'backports' AS metric, repo, branch, s.value AS class,
       (SELECT count(*) FROM verdict v
        WHERE v.state = s.value AND v.repo_id = a.id AND v.branch = a.branch) AS value
FROM active a, json_each(:states) s
UNION ALL
SELECT 'blocking_backports', repo, branch, NULL,
       (SELECT count(*) FROM verdict v WHERE v.repo_id = a.id AND v.branch = a.branch AND v.blocking)
FROM active a
UNION ALL
SELECT 'blocking_commits', repo, branch, NULL,
       (SELECT count(*) FROM verdict v JOIN change c ON c.id = v.change_id
        WHERE v.repo_id = a.id AND v.branch = a.branch AND v.blocking AND c.pr IS NULL)
FROM active a
UNION ALL
SELECT 'blocking_security_fixes', repo, branch, NULL,
       (SELECT count(*) FROM security_fix x JOIN verdict v USING (repo_id, change_id)
        WHERE x.repo_id = a.id AND v.branch = a.branch AND v.blocking AND NOT x.is_candidate)
FROM active a
UNION ALL
SELECT 'conflicting_backports', repo, branch, NULL,
       (SELECT count(*) FROM verdict v
        WHERE v.repo_id = a.id AND v.branch = a.branch AND v.blocking AND v.applies = 'conflict')
FROM active a
UNION ALL
SELECT 'unmerged_changes', a.repo, a.branch, lower.name,
       (SELECT count(*) FROM verdict v
        WHERE v.repo_id = a.id AND v.branch = a.branch AND v.blocking AND v.merge_from = lower.name)
FROM active a JOIN branch lower ON lower.repo_id = a.id AND lower.flows_into = a.branch
UNION ALL
SELECT 'oldest_missing_age_seconds', repo, branch, NULL,
       (SELECT coalesce(max(a.github_time - min(v.wanted_at), 0), 0) FROM verdict v
        WHERE v.state = 'missing' AND v.repo_id = a.id AND v.branch = a.branch)
FROM active a
UNION ALL
SELECT 'unlinked_changes', repo, branch, NULL,
       (SELECT count(*) FROM branch_commit c
        WHERE c.repo_id = a.id AND c.branch = a.branch AND c.unexplained)
FROM active a
UNION ALL
SELECT 'loose_requests', r.name, NULL, k.value,
       (SELECT count(*) FROM loose_request q WHERE q.repo_id = r.id AND q.kind = k.value)
FROM tracked r, json_each(:request_kinds) k
UNION ALL
SELECT 'open_alerts', r.name, NULL, k.value,
       (SELECT count(*) FROM alert t
        WHERE t.repo_id = r.id AND t.kind = k.value AND t.resolved_at IS NULL)
FROM tracked r, json_each(:kinds) k
UNION ALL
SELECT 'last_success_timestamp_seconds', name, NULL, NULL, coalesce(last_success_at, 0) FROM tracked
UNION ALL
SELECT 'sync_complete', name, NULL, NULL, analysed_revision IS revision FROM tracked
UNION ALL
SELECT 'sync_failing', name, NULL, NULL, last_error IS NOT NULL FROM tracked
UNION ALL
SELECT 'github_requests_remaining', name, NULL, NULL, rate_remaining FROM tracked
WHERE rate_limit IS NOT NULL
UNION ALL
SELECT 'github_requests_limit', name, NULL, NULL, rate_limit FROM tracked
WHERE rate_limit IS NOT NULL
ORDER BY 2, 3, 4;
