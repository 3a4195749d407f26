SELECT change_id FROM verdict
WHERE state IN ('missing', 'pending', 'likely', 'reverted') AND repo_id = :repo;
