SELECT id FROM repo WHERE github_id = :github_id;
