UPDATE pull_commit SET parsed = 1
WHERE rowid IN (SELECT c.rowid FROM pull_commit c INDEXED BY pull_commit_unparsed
                CROSS JOIN lookup l ON l.id = c.lookup_id
                WHERE NOT c.parsed AND l.repo_id = :repo LIMIT :batch)
RETURNING (SELECT CAST(subject AS INTEGER) FROM lookup WHERE id = lookup_id), sha, message;
