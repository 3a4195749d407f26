-- Only a claim is ever quoted. Other hashes matter only if they are of a stored commit.
SELECT from_pr, from_sha, to_number, to_sha, kind, form, found_in, partial, tentative,
       iif(kind = 'backport' OR form <> 'plain', excerpt, NULL)
FROM reference
WHERE repo_id = :repo AND to_repo IS NULL
  AND (to_sha IS NULL OR kind IN ('backport', 'revert')
       OR EXISTS (SELECT 1 FROM git_commit
                  WHERE repo_id = :repo AND sha >= to_sha AND sha < to_sha || 'g'))
ORDER BY from_pr, from_sha, rowid;
