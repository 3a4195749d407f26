SELECT number, state, title, base, head_sha, url, author, merge_sha, created_at, closed_at,
       merged_at
FROM pull
WHERE repo_id = :repo
ORDER BY number;
