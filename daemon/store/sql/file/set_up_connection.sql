PRAGMA foreign_keys = ON;
PRAGMA temp_store = MEMORY;
-- The WAL shrinks back once a long reader has let go of it.
PRAGMA journal_size_limit = 4194304;
-- Checkpoints are the owner's, or the last connection's as it closes.
PRAGMA wal_autocheckpoint = 0;
-- In KiB. Each thread has a connection, and the kernel keeps the file's pages anyway.
PRAGMA cache_size = -512;
