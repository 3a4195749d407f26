DELETE FROM feature_weight WHERE repo_id = :repo;
