INSERT INTO pull_commit (lookup_id, position, sha, is_merge, message)
VALUES (:lookup, :position, :sha, :is_merge, :message);
