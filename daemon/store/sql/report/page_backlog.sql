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
