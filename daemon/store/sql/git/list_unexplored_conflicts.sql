-- Of one branch. What blocks comes first, since its alert may be about to open.
WITH unexplored AS (
    SELECT v.branch, b.head_sha, v.change_id, v.blocking
    FROM verdict v INDEXED BY verdict_conflicting
    CROSS JOIN branch b ON b.repo_id = :repo AND b.name = v.branch
    WHERE v.repo_id = :repo AND v.applies = 'conflict' AND b.status = 'active'
      AND NOT EXISTS (SELECT 1 FROM prerequisite p
                      WHERE p.repo_id = :repo AND p.change_id = v.change_id
                        AND p.branch = v.branch AND p.head_sha = b.head_sha)
)
SELECT branch, head_sha, change_id FROM unexplored
WHERE branch = (SELECT min(branch) FROM unexplored WHERE branch > :after)
ORDER BY blocking DESC, change_id DESC
LIMIT :most;
