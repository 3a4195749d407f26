#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "embedded/migrations.h"
#include "store/connection.h"
#include "store/format.h"
#include "store/statement.h"

enum {
    DEFAULT_PATIENCE_MS = 10000,
    STEPS_BETWEEN_INTERRUPT_CHECKS = 1000,
    PAGES_BETWEEN_CHECKPOINTS = 1000,
    REOPEN_PAUSE_MS = 50,
    /* `rm db; cp backup db` is one act, and is not over until the files have been still this long.
     */
    SETTLE_MS = 300,
    FOLDER_MODE = 0750,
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

/* Says why `path` cannot be opened so, where SQLite would say "unable to open database file". */
static bool check_permission(const char *path, StoreAccess wanted, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat status;

    if (stat(path, &status) != 0) {
        if (errno != ENOENT)
            return error_set(error, ERROR_FAILED,
                             "cannot reach %s: %s. The service's database is open to the group "
                             "backportd",
                             path, g_strerror(errno));
        if (wanted != STORE_OWN)
            return error_set(error, ERROR_USAGE,
                             "there is no database at %s: run `backportd sync OWNER/NAME` first, "
                             "or name one with --database or --config",
                             path);
        return access(folder, W_OK) == 0 ||
               error_set(error, ERROR_USAGE, "cannot create the database %s: %s", path,
                         g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode))
        return error_set(error, ERROR_USAGE, "the database %s is not a file", path);
    if (access(path, wanted == STORE_READ ? R_OK : W_OK) == 0)
        return true;

    const char *cause = g_strerror(errno);
    const struct passwd *owner = getpwuid(status.st_uid);
    return error_set(error, ERROR_FAILED,
                     "cannot %s %s: %s. This needs its owner's rights: use `sudo -u %s`",
                     wanted == STORE_READ ? "read" : "change", path, cause,
                     owner ? owner->pw_name : "backportd");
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

/* If it is `damaged`, what the -wal file holds is not written to the database. */
static void store_disconnect(Store *store)
{
    store_finalize_statements(store);
    if (store->db && store->damaged)
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(g_steal_pointer(&store->db));
    store->files = (FileSet){0};
}

/* Opens the file, and checks or migrates it. After a failure it is closed again. */
static bool store_connect(Store *store, StoreAccess access, GError **error)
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

Store *store_open(const char *path, StoreAccess access, GError **error)
{
    g_autoptr(Store) store = g_new0(Store, 1);

    g_atomic_int_inc(&n_stores);
    store->path = absolute_path(path);
    if ((access != STORE_OWN && !check_owners_files(store, error)) ||
        !check_permission(store->path, access, error) ||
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

static bool fail_on(const char *path, GError **error)
{
    return error_set(error, ERROR_FAILED, "cannot write %s: %s", path, g_strerror(errno));
}

static char *name_beside(const Store *store, const char *word)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y%m%dT%H%M%S.%f");

    return g_strdup_printf("%s.%s-%s", store->path, word, time);
}

static bool files_have_settled(const Store *store)
{
    const FileSet before = file_set_read(store->path);

    g_usleep(SETTLE_MS * G_TIME_SPAN_MILLISECOND);
    return file_set_equal(before, file_set_read(store->path));
}

static bool take_lock_again(Store *store, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(store->path);

    if (owner_lock_is_in_place(store->lock))
        return true;
    if (g_mkdir_with_parents(folder, FOLDER_MODE) != 0)
        return fail_on(folder, error);

    OwnerLock *lock = owner_lock_take(store->path, error);
    if (!lock)
        return false;
    owner_lock_release(store->lock, false);
    store->lock = lock;
    owner_lock_note_files(lock, store->files);
    return true;
}

static bool is_sound(Store *store)
{
    sqlite3_db_release_memory(store->db); /* cached pages would hide what the file holds */

    g_autoptr(Stmt) stmt = store_query(store, SQL_CHECK_INTEGRITY, 0, NULL);
    return stmt_next(stmt) && g_str_equal(stmt_text(stmt, 0), "ok");
}

static bool flush(const char *path, mode_t mode, GError **error)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    const bool ok = (fd >= 0 && fchmod(fd, mode) == 0 && fsync(fd) == 0) || fail_on(path, error);

    if (fd >= 0)
        close(fd);
    return ok;
}

/* It first waits for a decision that is being committed. Any later one sees the loss. */
static bool copy_to(Store *store, const char *copy, GError **error)
{
    if (!store_exec(store, "BEGIN IMMEDIATE; ROLLBACK", error))
        return false;
    if (store_run(store, SQL_COPY_DATABASE, 0, ARGS(arg_text(":path", copy)), error) &&
        flush(copy, store->files.mode, error))
        return true;
    (void)unlink(copy);
    return false;
}

static void remove_companion(const Store *store, const char *suffix)
{
    g_autofree char *path = g_strconcat(store->path, suffix, NULL);

    (void)unlink(path);
}

/* Our -wal file would ruin any other database. One that came with a new database is its own. */
static void let_go(Store *store, bool keeps_wal)
{
    store->damaged = true;
    store_disconnect(store);
    remove_companion(store, "-shm");
    if (!keeps_wal)
        remove_companion(store, "-wal");
}

static bool move(const char *from, const char *to, GError **error)
{
    return rename(from, to) == 0 || fail_on(to, error);
}

static bool put_back(Store *store, const char *copy, GError **error)
{
    let_go(store, false);
    return move(copy, store->path, error) && store_connect(store, STORE_OWN, error);
}

/* `copy` holds the former database; NULL if that is lost. */
static bool use_new_file(Store *store, const char *copy, GError **error)
{
    g_autoptr(GError) refusal = NULL;
    g_autofree char *aside = name_beside(store, "refused");

    if (check_permission(store->path, STORE_OWN, &refusal) &&
        store_connect(store, STORE_OWN, &refusal)) {
        log_event(LEVEL_WARNING, EVENT_DATABASE, NULL,
                  "%s was replaced while in use, and the new file is used from now on. The former "
                  "database, with its decisions, %s%s",
                  store->path, copy ? "is kept as " : "was overwritten", copy ? copy : "");
        return true;
    }
    if (!move(store->path, aside, error))
        return false;
    log_event(LEVEL_WARNING, EVENT_DATABASE, NULL,
              "%s was replaced while in use, by a file that is refused and is now %s (%s). %s",
              store->path, aside, refusal->message,
              copy ? "The former database is back, and nothing is lost"
                   : "All is read afresh: only a backup has the decisions and the history");
    if (copy)
        return put_back(store, copy, error);
    let_go(store, false);
    return store_connect(store, STORE_OWN, error);
}

static bool keep_files(Store *store, GError **error)
{
    sqlite3_wal_checkpoint(store->db, NULL);
    store->damaged = false;
    store_disconnect(store);
    return store_connect(store, STORE_OWN, error);
}

static bool distrust_listings(Store *store, GError **error)
{
    log_event(LEVEL_WARNING, EVENT_DATABASE, NULL,
              "another program has written to the file %s while it was in use. It is sound, and "
              "GitHub's lists are read again. If that was to restore a backup, it has not worked: "
              "stop backportd first",
              store->path);
    return store_exec(store, embedded_statements[SQL_DISTRUST_LISTINGS], error);
}

static Recovery done_if(bool ok)
{
    return ok ? RECOVERY_DONE : RECOVERY_FAILED;
}

Recovery store_recover(Store *store, GError **error)
{
    if (g_atomic_int_get(&n_stores) > 1 || !files_have_settled(store))
        return RECOVERY_WAITING;
    if (!take_lock_again(store, error))
        return RECOVERY_BLOCKED;

    const FileSet ours = store->files;
    const FileSet now = file_set_read(store->path);
    const bool is_overwritten = now.database == ours.database &&
                                (now.size != ours.size || now.written_ns != ours.written_ns);
    if (file_set_equal(now, ours))
        return RECOVERY_DONE;
    if (is_overwritten && !is_sound(store)) {
        let_go(store, now.wal != ours.wal);
        return done_if(use_new_file(store, NULL, error));
    }
    /* A checkpoint by another program ends here too, and its readers must keep their file. */
    if (file_set_has_same_inodes(now, ours))
        return done_if(keep_files(store, error) && distrust_listings(store, error));

    g_autofree char *copy = name_beside(store, "former");
    if (!copy_to(store, copy, error))
        return RECOVERY_BLOCKED;
    if (now.database && now.database != ours.database) {
        let_go(store, now.wal != ours.wal);
        return done_if(use_new_file(store, copy, error));
    }
    if (!put_back(store, copy, error))
        return RECOVERY_FAILED;
    if (is_overwritten)
        return done_if(distrust_listings(store, error));
    log_event(LEVEL_WARNING, EVENT_DATABASE, NULL,
              "%s%s was deleted while in use. The database is written back, and nothing is lost. "
              "To start afresh, stop backportd first",
              now.database ? "the -wal or -shm file of " : "", store->path);
    return RECOVERY_DONE;
}
