#include "store/recovery.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/log.h"
#include "base/timestamp.h"
#include "store/connection.h"

/* `rm db; cp backup db` is one act, and is not over until the files have been still this long. */
#define SETTLE_MS 300
#define FOLDER_MODE 0750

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

    g_autoptr(Stmt) stmt = store_stmt(store, SQL_CHECK_INTEGRITY);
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

    g_autoptr(Stmt) stmt = store_stmt(store, SQL_COPY_DATABASE);
    stmt_bind_text(stmt, ":path", copy);
    if (stmt_finish(stmt, error) && flush(copy, store->files.mode, error))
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

    if (file_check_permission(store->path, STORE_OWN, &refusal) &&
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
    if (store_count() > 1 || !files_have_settled(store))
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
