SELECT feature, weight, examples, backported FROM feature_weight WHERE repo_id = :repo;
