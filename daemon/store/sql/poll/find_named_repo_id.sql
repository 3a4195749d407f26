SELECT repo_id FROM repo_name WHERE name = :name;
