-- Every change has one, so it is compared here rather than gathered in memory like the other rows.
INSERT INTO landing (repo_id, change_id, branch, role, sha, merged_at, position, pick, released_in,
                     inherited_by, compared, reverted)
VALUES (:repo, :change_id, :branch, :role, :sha, :merged_at, :position, :pick, :released_in,
        :inherited_by, :compared, :reverted)
ON CONFLICT DO UPDATE
SET (branch, role, sha, merged_at, position, pick, released_in, inherited_by, compared, reverted)
    = (:branch, :role, :sha, :merged_at, :position, :pick, :released_in, :inherited_by, :compared,
       :reverted)
WHERE (branch, role, sha, merged_at, position, pick, released_in, inherited_by, compared, reverted)
      IS NOT (:branch, :role, :sha, :merged_at, :position, :pick, :released_in, :inherited_by,
              :compared, :reverted);
