-- An answer that is asked for again stands until GitHub gives another.
UPDATE lookup SET tries = :tries, retry_at = :retry_at
WHERE repo_id = :repo AND kind = :kind AND subject = :subject AND version = :version
  AND (outcome = :outcome AND answer IS :answer
       OR outcome IN ('found', 'truncated') AND :outcome IN ('absent', 'failing'));
