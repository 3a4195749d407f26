SELECT url, etag, newest, oldest, next_url, walk_newest, walk_oldest, reconciled_at
FROM listing WHERE repo_id = :repo AND name = :name;
