/* store/file_set.h: which files bear a database's names at the moment. For this folder only.
 *
 * SQLite finds the -wal and -shm files by name, and keeps them open. If one is deleted, the next
 * connection makes its own, and the two connections ruin the database between them. */
#pragma once
#include <stdint.h>

#include "store/store.h"

typedef struct {
    uint64_t database, wal, shm; /* inode numbers; 0 where there is no file */
    int64_t size, written_ns;    /* of the database */
    unsigned mode;               /* likewise */
} FileSet;

FileSet file_set_read(const char *database);
bool file_set_has_same_inodes(FileSet one, FileSet other);
bool file_set_equal(FileSet one, FileSet other);

/* Says why `path` cannot be opened so, where SQLite would say "unable to open database file". */
MUST_USE bool file_check_permission(const char *path, StoreAccess wanted, GError **error);
