SELECT committed_at FROM git_commit WHERE repo_id = :repo AND sha = :sha;
