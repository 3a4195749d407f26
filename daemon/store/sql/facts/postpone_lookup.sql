-- An answer that is asked for again stands until GitHub gives another.
UPDATE lookup SET tries = :tries, retry_at = :retry_at,
    saved_at = coalesce(saved_at, (SELECT github_time FROM repo
                                   WHERE id = :repo AND :outcome <> 'failing'))
WHERE repo_id = :repo AND kind = :kind AND subject = :subject AND version = :version
  AND (outcome = :outcome AND answer IS :answer
       OR outcome IN ('found', 'truncated') AND :outcome IN ('absent', 'failing'));
