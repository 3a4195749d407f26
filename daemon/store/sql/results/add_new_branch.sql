INSERT INTO new_branch (repo_id, name, status, tracked, rank, rule, cut_sha, cut_at, head_sha,
                        head_at, is_default, flows_into)
VALUES (:repo, :name, :status, 1, :rank, :rule, :cut_sha, :cut_at, :head_sha, :head_at, :is_default,
        :flows_into);
