SELECT name, url, default_branch, policy, github_time, read_since, has_mirror FROM repo WHERE id = :repo;
