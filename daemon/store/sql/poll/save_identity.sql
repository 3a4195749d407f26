UPDATE repo SET github_id = :github_id, name = :name, url = :url, default_branch = :default_branch,
                revision = revision + 1
WHERE id = :repo
  AND (github_id, name COLLATE BINARY, url, default_branch)
      IS NOT (:github_id, :name, :url, :default_branch);
