SELECT from_pr, from_sha, to_number, to_sha, kind, form, found_in, partial, tentative, excerpt
FROM reference
WHERE repo_id = :repo AND to_repo IS NULL
ORDER BY from_pr, from_sha, rowid;
