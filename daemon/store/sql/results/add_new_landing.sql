INSERT INTO new_landing (repo_id, change_id, branch, role, sha, merged_at, position, pick,
                         released_in, inherited_by, compared, reverted)
VALUES (:repo, :change_id, :branch, :role, :sha, :merged_at, :position, :pick, :released_in,
        :inherited_by, :compared, :reverted);
