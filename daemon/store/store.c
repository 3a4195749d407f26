#include "store/store.h"

#include <stdlib.h>

#include "embedded/migrations.h"
#include "store/connection.h"
#include "store/format.h"

enum {
    DEFAULT_PATIENCE_MS = 10000,
    STEPS_BETWEEN_INTERRUPT_CHECKS = 1000,
    PAGES_BETWEEN_CHECKPOINTS = 1000,
    REOPEN_PAUSE_MS = 50,
};

static const Migrations MIGRATIONS = {embedded_migrations, MIGRATION_COUNT};

struct Txn {
    Store *store;
    bool writes;
};

static gint n_stores;

/* Links are resolved, so that two names for one file share one lock. */
static char *absolute_path(const char *path)
{
    char resolved[PATH_MAX];

    return g_canonicalize_filename(realpath(path, resolved) ? resolved : path, NULL);
}

static int is_interrupted(void *store)
{
    return g_atomic_int_get(&((Store *)store)->interrupted);
}

static bool connect_to_file(Store *store, StoreAccess access, GError **error)
{
    static const int FLAGS[] = {
        [STORE_READ] = SQLITE_OPEN_READONLY,
        [STORE_WRITE] = SQLITE_OPEN_READWRITE,
        [STORE_OWN] = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE,
    };
    int persist = 1;

    if (sqlite3_open_v2(store->path, &store->db, FLAGS[access] | SQLITE_OPEN_NOMUTEX, NULL))
        return store_fail(store, error);
    store_set_patience(store, DEFAULT_PATIENCE_MS);
    sqlite3_progress_handler(store->db, STEPS_BETWEEN_INTERRUPT_CHECKS, is_interrupted, store);
    /* A reader who may not write to the folder needs the -wal and -shm files to be there. */
    sqlite3_file_control(store->db, NULL, SQLITE_FCNTL_PERSIST_WAL, &persist);
    return true;
}

static FormatCheck format_check(const Store *store)
{
    if (!store->lock)
        return FORMAT_REQUIRE_CURRENT;
    return owner_lock_vouches_for_database(store->lock) ? FORMAT_MIGRATE
                                                        : FORMAT_VERIFY_AND_MIGRATE;
}

/* Only the owner moves pages from the -wal file to the database. So any other change of that file
 * is another program's, and must not be written over. */
static int checkpoint(void *context, sqlite3 *db, const char *name, int pages)
{
    Store *store = context;

    if (pages >= PAGES_BETWEEN_CHECKPOINTS && !store_has_lost_files(store)) {
        sqlite3_wal_checkpoint(db, name);

        const FileSet now = file_set_read(store->path);
        if (file_set_has_same_inodes(now, store->files))
            store->files = now;
    }
    return SQLITE_OK;
}

static bool fail_for_lost_files(const Store *store, GError **error)
{
    return error_set(error, ERROR_BUSY,
                     "%s, or its -wal or -shm file, was deleted or replaced while in use. Nothing "
                     "was changed: try again once the daemon has mended that",
                     store->path);
}

static bool check_owners_files(const Store *store, GError **error)
{
    return store->lock || !owner_lock_has_lost_files(store->path) ||
           fail_for_lost_files(store, error);
}

bool store_connect(Store *store, StoreAccess access, GError **error)
{
    store->damaged = true; /* until it has been looked at */
    if (!connect_to_file(store, access, error) ||
        !store_check_format(store, &MIGRATIONS, format_check(store), error) ||
        !store_exec(store, embedded_statements[SQL_SET_UP_CONNECTION], error) ||
        (store->lock && !store_exec(store, embedded_statements[SQL_SET_UP_OWNER], error)) ||
        !check_owners_files(store, error)) {
        store_disconnect(store);
        return false;
    }
    store->damaged = false;
    store->files = file_set_read(store->path);
    if (store->lock) {
        owner_lock_note_files(store->lock, store->files);
        sqlite3_wal_hook(store->db, checkpoint, store);
    }
    return true;
}

void store_disconnect(Store *store)
{
    store_finalize_statements(store);
    if (store->db && store->damaged)
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(g_steal_pointer(&store->db));
    store->files = (FileSet){0};
}

Store *store_open(const char *path, StoreAccess access, GError **error)
{
    g_autoptr(Store) store = g_new0(Store, 1);

    g_atomic_int_inc(&n_stores);
    store->path = absolute_path(path);
    if ((access != STORE_OWN && !check_owners_files(store, error)) ||
        !file_check_permission(store->path, access, error) ||
        (access == STORE_OWN && !(store->lock = owner_lock_take(store->path, error))) ||
        !store_connect(store, access, error))
        return NULL;
    return g_steal_pointer(&store);
}

Store *store_open_patiently(const char *path, StoreAccess access, GError **error)
{
    g_autofree char *absolute = absolute_path(path);

    for (int waited = 0; waited < DEFAULT_PATIENCE_MS && owner_lock_has_lost_files(absolute);
         waited += REOPEN_PAUSE_MS)
        g_usleep(REOPEN_PAUSE_MS * G_TIME_SPAN_MILLISECOND);
    return store_open(path, access, error);
}

void store_free(Store *store)
{
    if (!store)
        return;
    store_disconnect(store);
    owner_lock_release(store->lock, !store->damaged);
    g_free(store->path);
    g_free(store);
    g_atomic_int_add(&n_stores, -1);
}

int store_count(void)
{
    return g_atomic_int_get(&n_stores);
}

bool store_has_lost_files(const Store *store)
{
    const FileSet now = file_set_read(store->path);

    if (!store->files.database) /* it is not open yet */
        return false;
    if (!store->lock)
        return !file_set_has_same_inodes(now, store->files);
    return !file_set_equal(now, store->files) || !owner_lock_is_in_place(store->lock);
}

const char *store_path(const Store *store)
{
    return store->path;
}

bool store_has_owner(const Store *store)
{
    return owner_lock_is_held(store->path);
}

void store_set_patience(Store *store, int milliseconds)
{
    sqlite3_busy_timeout(store->db, milliseconds);
}

void store_interrupt(Store *store)
{
    g_atomic_int_set(&store->interrupted, 1);
}

static Txn *begin(Store *store, bool writes, GError **error)
{
    if (!store_exec(store, writes ? "BEGIN IMMEDIATE" : "BEGIN", error))
        return NULL;
    Txn *txn = g_new(Txn, 1);
    *txn = (Txn){store, writes};
    return txn;
}

Txn *store_begin(Store *store, GError **error)
{
    if (!store_has_lost_files(store))
        return begin(store, true, error);
    fail_for_lost_files(store, error);
    return NULL;
}

Txn *store_begin_read(Store *store, GError **error)
{
    return begin(store, false, error);
}

bool txn_commit(Txn *txn, GError **error)
{
    /* The owner may have copied what it could by now, and this would be in no file at all. */
    if (txn->writes && !txn->store->lock && store_has_lost_files(txn->store))
        return fail_for_lost_files(txn->store, error);
    if (!store_exec(txn->store, "COMMIT", error))
        return false;
    txn->store = NULL;
    return true;
}

void txn_free(Txn *txn)
{
    /* It fails only where SQLite has rolled back already, as it does on a full disk. */
    if (txn && txn->store)
        sqlite3_exec(txn->store->db, "ROLLBACK", NULL, NULL, NULL);
    g_free(txn);
}
