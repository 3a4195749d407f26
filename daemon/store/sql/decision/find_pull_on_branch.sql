SELECT 1 FROM branch_commit WHERE repo_id = :repo AND branch = :branch AND pr = :pr LIMIT 1;
