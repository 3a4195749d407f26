-- Only a claim is ever quoted. Those of one text are stored together, in their order there.
SELECT from_pr, from_sha, to_number, to_sha, kind, form, found_in, partial, tentative,
       iif(kind = 'backport' OR form <> 'plain', excerpt, NULL)
FROM reference
WHERE repo_id = :repo AND to_repo IS NULL
ORDER BY rowid;
