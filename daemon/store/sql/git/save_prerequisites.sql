INSERT OR REPLACE INTO prerequisite (repo_id, change_id, branch, head_sha, changes)
VALUES (:repo, :change, :branch, :head, :changes);
