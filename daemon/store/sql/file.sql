-- The file itself: opening, checking, copying and migrating it.

-- name: read_format
SELECT application_id, user_version AS version, NOT EXISTS (SELECT 1 FROM sqlite_schema) AS is_empty
FROM pragma_application_id, pragma_user_version;

-- name: check_pages
PRAGMA quick_check(1);

-- name: copy_database
VACUUM INTO :path;

-- name: write_drop_views
-- Two scripts: one drops every view, since no table can be renamed while a view of a user's own
-- reads one of ours that is gone; the other makes theirs again, with the triggers on them.
-- Ours are known by their name and by the comment that follows it.
WITH theirs (name) AS (
    SELECT name FROM sqlite_schema
    WHERE type = 'view'
      AND NOT (instr(:views, 'CREATE VIEW ' || name || ' AS -- ')
               AND instr(sql, 'CREATE VIEW ' || name || ' AS -- ') = 1)
)
SELECT (SELECT group_concat(printf('DROP VIEW "%w";', name), '')
        FROM sqlite_schema WHERE type = 'view'),
       (SELECT group_concat(sql || char(10) || ';', '')
        FROM (SELECT sql FROM sqlite_schema WHERE tbl_name IN theirs ORDER BY type = 'trigger'));

-- name: check_integrity
PRAGMA integrity_check(1);

-- name: distrust_listings
-- Older pages may have been mixed in, so the lists are read in full again.
UPDATE listing SET etag = NULL, reconciled_at = NULL;
DELETE FROM listing WHERE name = 'comments';
UPDATE repo SET revision = revision + 1;

-- name: set_up_connection
PRAGMA foreign_keys = ON;
PRAGMA temp_store = MEMORY;
-- The WAL shrinks back once a long reader has let go of it.
PRAGMA journal_size_limit = 4194304;
-- Checkpoints are the owner's, or the last connection's as it closes.
PRAGMA wal_autocheckpoint = 0;
-- In KiB. Each thread has a connection, and the kernel keeps the file's pages anyway.
PRAGMA cache_size = -512;

-- name: set_up_owner
-- A poll's facts can be fetched again after a power cut. A decision cannot.
PRAGMA synchronous = NORMAL;
-- A read makes the -wal and -shm files, which a restored backup lacks.
SELECT count(*) FROM sqlite_schema;
