UPDATE pull_mark SET removed_at = :removed_at, missed_at = :missed_at
WHERE repo_id = :repo AND pr = :number AND removed_at IS NULL
  AND iif(kind = 'label', name NOT IN (SELECT value FROM json_each(:labels)),
          name IS NOT :milestone);
