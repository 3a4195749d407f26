REPLACE INTO landing (repo_id, change_id, branch, role, sha, merged_at, position, pick, released_in,
                      inherited_by, compared, reverted, digest, title, lost_in)
VALUES (:repo, :change_id, :branch, :role, :sha, :merged_at, :position, :pick, :released_in,
        :inherited_by, :compared, :reverted, :digest, :title, :lost_in);
