SELECT 1 FROM branch_commit WHERE repo_id = :repo AND branch = :branch AND change_id = :change
UNION ALL
SELECT 1 FROM landing WHERE change_id = :change AND branch = :branch
LIMIT 1;
