-- How many PRs each branch was owed at the end of each day on which that changed. It goes by the
-- dates of requests and backports, so that the first sync already shows the past.
WITH debt AS (
    SELECT v.repo_id, v.branch, coalesce(v.wanted_at, v.backported_at) AS opened_at, v.blocking,
           CASE WHEN v.blocking THEN NULL
                WHEN v.state = 'done' THEN v.backported_at
                ELSE (SELECT max(s.changed_at) FROM state_change s
                      WHERE s.repo_id = v.repo_id AND s.change_id = v.change_id AND s.branch = v.branch
                        AND s.old_state IN ('missing', 'pending', 'likely', 'reverted'))
           END AS settled_at
    FROM verdict v
    JOIN branch b ON b.repo_id = v.repo_id AND b.name = v.branch
    WHERE b.status = 'active' AND (v.blocking OR v.wanted_at IS NOT NULL)
), step AS (
    SELECT repo_id, branch, opened_at AS moment, 1 AS change FROM debt
    WHERE blocking OR settled_at > opened_at
    UNION ALL
    SELECT repo_id, branch, settled_at, -1 FROM debt WHERE settled_at > opened_at
), daily AS (
    SELECT r.name AS repo, s.branch,
           min(coalesce(s.moment, r.github_time), r.github_time) / 86400 * 86400 AS day,
           sum(s.change) AS change
    FROM step s
    JOIN repo r ON r.id = s.repo_id
    WHERE r.tracked AND :repo IN (0, r.id)
    GROUP BY 1, 2, 3
)
SELECT json_object('repo', repo, 'branch', branch, 'day', day,
                   'owed', sum(change) OVER (PARTITION BY repo, branch ORDER BY day))
FROM daily
ORDER BY day;
