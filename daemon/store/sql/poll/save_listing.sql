INSERT OR REPLACE INTO listing (repo_id, name, url, etag, newest, oldest, next_url, walk_newest,
                                walk_oldest, reconciled_at)
VALUES (:repo, :name, :url, :etag, :newest, :oldest, :next_url, :walk_newest, :walk_oldest,
        :reconciled_at);
