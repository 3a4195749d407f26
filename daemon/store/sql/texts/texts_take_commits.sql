UPDATE git_commit SET parsed = 1
WHERE rowid IN (SELECT rowid FROM git_commit INDEXED BY git_commit_unparsed
                WHERE repo_id = :repo AND NOT parsed LIMIT :batch)
RETURNING 0, sha, message;
