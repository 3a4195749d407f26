SELECT github_id, name, default_branch, policy, read_since, last_success_at, clone_url, is_archived,
       has_issues, has_pulls
FROM repo WHERE id = :repo;
