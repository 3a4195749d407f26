SELECT subject FROM post
WHERE repo_id = :repo AND kind = 'issue'
  AND subject NOT IN (SELECT name FROM branch WHERE repo_id = :repo AND status = 'active');
