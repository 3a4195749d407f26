-- A poll's facts can be fetched again after a power cut. A decision cannot.
PRAGMA synchronous = NORMAL;
-- A read makes the -wal and -shm files, which a restored backup lacks.
SELECT count(*) FROM sqlite_schema;
