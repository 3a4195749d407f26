-- Each change, with each change that it says that it fixes, follows up or reverts.
SELECT DISTINCT
    iif(f.from_pr IS NULL,
        (SELECT change_id FROM landing WHERE repo_id = :repo AND sha = f.from_sha),
        (SELECT id FROM change WHERE repo_id = :repo AND pr = f.from_pr)),
    iif(f.to_number IS NULL,
        (SELECT change_id FROM landing
         WHERE repo_id = :repo AND sha BETWEEN f.to_sha AND f.to_sha || 'g'),
        (SELECT id FROM change WHERE repo_id = :repo AND pr = f.to_number))
FROM reference f
WHERE f.repo_id = :repo AND f.kind IN ('fixes', 'followup', 'revert') AND f.to_repo IS NULL
  -- A PR's own commits are fetched only for some.
  AND (f.from_pr IS NULL OR f.from_sha IS NULL);
