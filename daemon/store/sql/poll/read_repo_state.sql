SELECT github_id, name, default_branch, policy, horizon, last_success_at
FROM repo WHERE id = :repo;
