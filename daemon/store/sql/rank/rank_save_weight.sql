INSERT INTO feature_weight (repo_id, feature, weight, examples, backported)
VALUES (:repo, :feature, :weight, :examples, :backported);
