SELECT 1 FROM branch_commit
WHERE repo_id = :repo AND branch = :branch
  AND change_id = (SELECT id FROM change WHERE repo_id = :repo AND pr = :pr)
LIMIT 1;
