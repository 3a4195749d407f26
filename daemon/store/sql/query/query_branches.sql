WITH tally AS MATERIALIZED (
    SELECT branch, state, count(*) AS n, sum(wanted) AS wanted, sum(blocking) AS blocking
    FROM verdict
    WHERE repo_id = :repo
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
       b.tracked
FROM branch b
LEFT JOIN tally t ON t.branch = b.name
WHERE b.repo_id = :repo AND NOT b.is_default
GROUP BY b.name
ORDER BY b.status <> 'active', b.rank, b.name;
