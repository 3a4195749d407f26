WITH tally AS MATERIALIZED (
    SELECT branch, state, count(*) AS n, sum(wanted) AS wanted, sum(blocking) AS blocking
    FROM verdict
    WHERE repo_id = :repo AND (:branch IS NULL OR branch = :branch)
    GROUP BY branch, state
)
SELECT b.name, b.status, b.rule, b.cut_sha, b.head_sha,
       total(t.wanted) FILTER (WHERE t.state <> 'candidate'),
       total(t.blocking) FILTER (WHERE b.status = 'active'),
       total(t.n) FILTER (WHERE t.state = 'done'),
       total(t.n) FILTER (WHERE t.state = 'inherited'),
       total(t.n) FILTER (WHERE t.state = 'waived'),
       total(t.n) FILTER (WHERE t.state = 'pending'),
       total(t.n) FILTER (WHERE t.state = 'reverted'),
       total(t.n) FILTER (WHERE t.state = 'likely'),
       total(t.n) FILTER (WHERE t.state = 'missing'),
       total(t.n) FILTER (WHERE t.state = 'withdrawn'),
       total(t.n) FILTER (WHERE t.state = 'candidate'),
       b.is_default, b.flows_into, b.is_default OR b.cut_at >= r.read_since, b.tracked
FROM branch b
JOIN repo r ON r.id = b.repo_id
LEFT JOIN tally t ON t.branch = b.name
WHERE b.repo_id = :repo AND coalesce(b.name = :branch, NOT b.is_default OR t.n IS NOT NULL)
GROUP BY b.name
ORDER BY b.status <> 'active', b.rank, b.name;
