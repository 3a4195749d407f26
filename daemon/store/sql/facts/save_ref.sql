INSERT OR REPLACE INTO ref (repo_id, kind, name, sha, tag_sha)
VALUES (:repo, :kind, :name, :sha, nullif(:object_sha, :sha));
