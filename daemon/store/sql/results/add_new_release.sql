INSERT INTO new_release (repo_id, tag, branch, sha, released_at, is_final, position)
VALUES (:repo, :tag, :branch, :sha, :released_at, :is_final, :position);
