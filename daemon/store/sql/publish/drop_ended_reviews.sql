DELETE FROM post
WHERE repo_id = :repo AND kind = 'review'
  AND sha NOT IN (SELECT head_sha FROM pull WHERE repo_id = :repo AND state = 'open');
