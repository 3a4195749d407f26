SELECT sha, parents, author,
       rtrim(substr(message, 1, min(instr(message || char(10), char(10)) - 1, 500)), char(13)),
       committed_at, instr(message, char(10) || char(10) || '* ') > 0
FROM git_commit
WHERE repo_id = :repo;
