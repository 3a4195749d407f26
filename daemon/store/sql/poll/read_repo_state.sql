SELECT github_id, name, default_branch, policy, horizon, last_success_at IS NOT NULL
FROM repo WHERE id = :repo;
