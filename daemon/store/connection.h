/* store/connection.h: what is inside a Store. For those that open it and run its statements. */
#pragma once
#include "store/owner_lock.h"
#include "store/statement.h"

struct Store {
    sqlite3 *db;
    char *path;
    OwnerLock *lock; /* NULL unless opened with STORE_OWN */
    FileSet files;   /* those that it has open, as it last left them */
    bool damaged;    /* SQLite has said so */
    gint interrupted;
    Stmt *statements[SQL_COUNT]; /* NULL until first used */
};

/* Turns the connection's last failure into an error that names the file. Returns false. */
bool store_fail(Store *store, GError **error);
void store_finalize_statements(Store *store);

/* Opens the file, and checks or migrates it. After a failure it is closed again. */
MUST_USE bool store_connect(Store *store, StoreAccess access, GError **error);
/* If it is `damaged`, what the -wal file holds is not written to the database. */
void store_disconnect(Store *store);
/* How many stores this process has. */
int store_count(void);
