SELECT github_id, name, default_branch, policy, read_since, last_success_at
FROM repo WHERE id = :repo;
