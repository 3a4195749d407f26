/* store/connection.h: what is inside a Store. For store.c, format.c and statement.c only. */
#pragma once
#include <sqlite3.h>

#include "embedded/statements.h"
#include "store/files.h"

struct Store {
    sqlite3 *db;
    char *path;
    OwnerLock *lock; /* NULL unless opened with STORE_OWN */
    FileSet files;   /* those that it has open, as it last left them */
    bool damaged;    /* SQLite has said so */
    gint interrupted;
    struct Stmt *statements[SQL_COUNT]; /* NULL until first used */
};
