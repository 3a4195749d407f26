-- Counts of zero have a row too: a series that vanishes would leave its last value on a graph.
WITH tracked AS (SELECT * FROM repo WHERE tracked AND :repo IN (0, id)),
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
