#include "store/format.h"

#include <errno.h>
#include <unistd.h>

#include "embedded/views.h"
#include "store/statement.h"

enum {
    APPLICATION_ID = 0x626b7064 /* "bkpd" */
};

typedef struct {
    int application_id;
    int version;
    bool is_empty;
} Format;

static bool read_format(Store *store, Format *format, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_READ_FORMAT);

    if (stmt_next(stmt))
        *format = (Format){stmt_int(stmt, 0), stmt_int(stmt, 1), stmt_int(stmt, 2) != 0};
    return stmt_finish(stmt, error);
}

static bool check_pages(Store *store, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_CHECK_PAGES);

    if (stmt_next(stmt) && !g_str_equal(stmt_text(stmt, 0), "ok"))
        return error_set(error, ERROR_USAGE,
                         "%s is damaged (%s): restore it from a backup, or move it away",
                         store_path(store), stmt_text(stmt, 0));
    return stmt_finish(stmt, error);
}

static bool copy_before_migration(Store *store, int version, GError **error)
{
    g_autofree char *copy = g_strdup_printf("%s.format-%d", store_path(store), version);
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_COPY_DATABASE);

    /* One that is there is from an attempt that failed, and may be cut short. */
    if (unlink(copy) != 0 && errno != ENOENT)
        return error_set(error, ERROR_FAILED, "cannot replace %s: %s", copy, g_strerror(errno));
    stmt_bind_text(stmt, ":path", copy);
    return stmt_finish(stmt, error) || error_wrap(error, "copying the database to %s", copy);
}

/* `remake` is set to the script that makes a user's own views again, or to NULL. */
static bool drop_views(Store *store, char **remake, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_WRITE_DROP_VIEWS);

    stmt_bind_text(stmt, ":views", embedded_views[SCHEMA_VIEWS]);
    const bool has_row = stmt_next(stmt);
    g_autofree char *drops = has_row ? g_strdup(stmt_text(stmt, 0)) : NULL;
    *remake = has_row ? g_strdup(stmt_text(stmt, 1)) : NULL;
    return stmt_finish(stmt, error) && (!drops || store_exec(store, drops, error));
}

static bool migrate(Store *store, const Migrations *migrations, int from, GError **error)
{
    g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             APPLICATION_ID, migrations->count);
    g_autoptr(Txn) txn = store_begin(store, error);
    g_autofree char *remake = NULL;

    if (!txn || !drop_views(store, &remake, error))
        return false;
    for (int i = from; i < migrations->count; i++)
        if (!store_exec(store, migrations->scripts[i], error))
            return error_wrap(error, "migrating to format %d", i + 1);
    if (!store_exec(store, embedded_views[SCHEMA_VIEWS], error))
        return false;
    if (remake && !store_exec(store, remake, error))
        return error_wrap(error,
                          "format %d needs the name of a view that you added; give yours another",
                          migrations->count);
    return store_exec(store, stamp, error) && txn_commit(txn, error);
}

bool store_check_format(Store *store, const Migrations *migrations, FormatCheck check,
                        GError **error)
{
    Format format = {0};

    if (!read_format(store, &format, error))
        return false;

    const bool is_new = format.is_empty && !format.application_id && !format.version;
    if (!is_new && (format.application_id != APPLICATION_ID || format.version < 0))
        return error_set(error, ERROR_USAGE, "%s is not a backportd database", store_path(store));
    if (format.version > migrations->count)
        return error_set(error, ERROR_USAGE,
                         "%s was written by a newer backportd: it has format %d, and this one "
                         "reads up to %d",
                         store_path(store), format.version, migrations->count);
    if (check == FORMAT_REQUIRE_CURRENT)
        return format.version == migrations->count ||
               error_set(error, ERROR_USAGE, "%s %s: run `backportd sync`, or restart the service",
                         store_path(store), is_new ? "is empty" : "has an older format");

    if (check == FORMAT_VERIFY_AND_MIGRATE && !check_pages(store, error))
        return false;
    /* At every start, since a restored backup may be in another mode. */
    if (!store_exec(store, "PRAGMA journal_mode = WAL", error))
        return false;
    return format.version == migrations->count ||
           ((is_new || copy_before_migration(store, format.version, error)) &&
            migrate(store, migrations, format.version, error));
}
