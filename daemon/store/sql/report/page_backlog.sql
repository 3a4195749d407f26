-- How many changes each branch was owed at the end of each day on which that changed. It goes by the
-- dates of requests, backports and reverts, so that the first sync already shows the past.
WITH debt AS (
    SELECT v.change_id, v.branch, coalesce(v.wanted_at, v.backported_at, r.github_time) AS opened_at,
           CASE WHEN v.blocking THEN NULL
                WHEN v.state = 'done' THEN coalesce(v.backported_at, 0)
                ELSE (SELECT coalesce(max(s.changed_at), 0) FROM state_change s
                      WHERE s.repo_id = :repo AND s.change_id = v.change_id AND s.branch = v.branch
                        AND s.old_state IN ('missing', 'pending', 'likely', 'reverted'))
           END AS settled_at
    FROM verdict v
    JOIN repo r ON r.id = v.repo_id
    JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch
    WHERE v.repo_id = :repo AND b.status = 'active' AND (v.blocking OR v.wanted_at IS NOT NULL)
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
