SELECT number, state, title, base, head, head_sha, author, merge_sha, created_at, closed_at,
       merged_at, coalesce(title_key, ''), request_text
FROM pull
WHERE repo_id = :repo
ORDER BY number;
