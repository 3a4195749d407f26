SELECT b.name, b.status, b.rule, b.cut_sha, b.head_sha,
       count(*) FILTER (WHERE v.wanted AND v.state <> 'candidate'),
       count(*) FILTER (WHERE v.blocking AND b.status = 'active'),
       count(*) FILTER (WHERE v.state = 'done'),
       count(*) FILTER (WHERE v.state = 'inherited'),
       count(*) FILTER (WHERE v.state = 'waived'),
       count(*) FILTER (WHERE v.state = 'pending'),
       count(*) FILTER (WHERE v.state = 'reverted'),
       count(*) FILTER (WHERE v.state = 'likely'),
       count(*) FILTER (WHERE v.state = 'missing'),
       count(*) FILTER (WHERE v.state = 'withdrawn'),
       count(*) FILTER (WHERE v.state = 'candidate'),
       b.tracked
FROM branch b
LEFT JOIN verdict v ON v.repo_id = b.repo_id AND v.branch = b.name
WHERE b.repo_id = :repo
GROUP BY b.name
ORDER BY b.status <> 'active', b.rank, b.name;
