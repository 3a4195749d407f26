INSERT INTO draft_landing (repo_id, pr, sha, merged_at, position, pick, released_in, inherited_by)
VALUES (:repo, :pr, :sha, :merged_at, :position, :pick, :released_in, :inherited_by);
