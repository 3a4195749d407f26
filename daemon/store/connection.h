/* store/connection.h: what is inside a Store. For store.c and recovery.c only. */
#pragma once
#include "store/owner_lock.h"
#include "store/statement.h"

struct Stmt {
    Store *store;
    sqlite3_stmt *handle;
    GError *failure; /* the first one */
    bool ended;
};

struct Store {
    sqlite3 *db;
    char *path;
    OwnerLock *lock; /* NULL unless opened with STORE_OWN */
    FileSet files;   /* those that it has open, as it last left them */
    bool damaged;    /* SQLite has said so */
    gint interrupted;
    Stmt statements[SQL_COUNT];
};

/* Opens the file, and checks or migrates it. After a failure it is closed again. */
MUST_USE bool store_connect(Store *store, StoreAccess access, GError **error);
/* If it is `damaged`, what the -wal file holds is not written to the database. */
void store_disconnect(Store *store);
/* How many stores this process has. */
int store_count(void);
