SELECT github_id, name, default_branch, policy, horizon, judged_revision IS revision,
       last_success_at IS NOT NULL
FROM repo WHERE id = :repo;
