SELECT sha, parents, author, message, committed_at, coalesce(title_key, ''), request_text
FROM git_commit
WHERE repo_id = :repo
ORDER BY rowid;
