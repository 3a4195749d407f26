SELECT rowid, 0, sha, NULL, message, NULL, NULL, 0
FROM git_commit INDEXED BY git_commit_unparsed
WHERE repo_id = :repo AND NOT parsed;
