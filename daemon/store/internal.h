/* store/internal.h: what the files that manage the connection share. */
#pragma once
#include <sqlite3.h>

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
    bool damaged;    /* SQLite has said so */
    gint interrupted;
    Stmt statements[SQL_COUNT];
};

/* Turns the connection's last failure into an error that names the file. Returns false. */
bool store_fail(Store *store, GError **error);
MUST_USE bool store_exec(Store *store, const char *sql, GError **error);

typedef struct {
    const char *const *scripts;
    int count;
} Migrations;

/* Checks that the file is ours and of our format; `may_migrate` brings an older one up to it. */
MUST_USE bool store_check_format(Store *store, const Migrations *migrations, bool may_migrate,
                                 GError **error);
