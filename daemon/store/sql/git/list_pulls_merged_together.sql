-- GitHub marks the PRs that one push has landed within moments of each other.
SELECT number, heads
FROM (SELECT number,
             group_concat(head_sha, ' ') OVER (ORDER BY merged_at
                                               RANGE BETWEEN 60 PRECEDING AND 60 FOLLOWING
                                               EXCLUDE CURRENT ROW) AS heads
      FROM pull
      WHERE repo_id = :repo AND state = 'merged')
WHERE heads IS NOT NULL;
