UPDATE lookup SET tries = :tries, retry_at = :retry_at
WHERE repo_id = :repo AND kind = :kind AND subject = :subject AND version = :version
  AND outcome = :outcome AND answer IS :answer;
