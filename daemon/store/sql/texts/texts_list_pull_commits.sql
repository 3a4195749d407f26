SELECT c.rowid, CAST(l.subject AS INTEGER), c.sha, NULL, c.message, NULL, NULL, 0
FROM pull_commit c INDEXED BY pull_commit_unparsed
CROSS JOIN lookup l ON l.id = c.lookup_id
WHERE NOT c.parsed AND l.repo_id = :repo;
