#include "store/format.h"

#include <errno.h>
#include <unistd.h>

#include "embedded/views.h"
#include "store/connection.h"

enum {
    APPLICATION_ID = 0x626b7064 /* "bkpd" */
};

typedef struct {
    int application_id;
    int version;
    bool is_empty;
} Format;

static const Field FORMAT_FIELDS[] = {
    FIELD(Format, application_id, FIELD_NUMBER),
    FIELD(Format, version, FIELD_NUMBER),
    FIELD(Format, is_empty, FIELD_FLAG),
};
static const RecordType FORMAT = RECORD_TYPE(Format, FORMAT_FIELDS, 0);

static bool check_pages(Store *store, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_CHECK_PAGES, 0, NULL);

    if (stmt_next(stmt) && !g_str_equal(stmt_text(stmt, 0), "ok"))
        return error_set(error, ERROR_USAGE,
                         "%s is damaged (%s): restore it from a backup, or move it away",
                         store->path, stmt_text(stmt, 0));
    return stmt_finish(stmt, error);
}

static bool copy_before_migration(Store *store, int version, GError **error)
{
    g_autofree char *copy = g_strdup_printf("%s.format-%d", store->path, version);

    /* One that is there is from an attempt that failed, and may be cut short. */
    if (unlink(copy) != 0 && errno != ENOENT)
        return error_set(error, ERROR_FAILED, "cannot replace %s: %s", copy, g_strerror(errno));
    return store_run(store, SQL_COPY_DATABASE, 0, ARGS(arg_text(":path", copy)), error) ||
           error_wrap(error, "copying the database to %s", copy);
}

/* `remake` is set to the script that makes a user's own views again, or to NULL. */
static bool drop_views(Store *store, char **remake, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_WRITE_DROP_VIEWS, 0,
                                       ARGS(arg_text(":views", embedded_views[SCHEMA_VIEWS])));
    const bool has_row = stmt_next(stmt);
    g_autofree char *drops = has_row ? g_strdup(stmt_text(stmt, 0)) : NULL;
    *remake = has_row ? g_strdup(stmt_text(stmt, 1)) : NULL;
    return stmt_finish(stmt, error) && (!drops || store_exec(store, drops, error));
}

static bool run_migrations(Store *store, const Migrations *migrations, int from, GError **error)
{
    g_autofree char *stamp = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
                                             APPLICATION_ID, migrations->count);
    g_autofree char *remake = NULL;

    if (!drop_views(store, &remake, error))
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
    return store_exec(store, stamp, error);
}

static bool migrate(Store *store, const Migrations *migrations, int from, GError **error)
{
    if (store_exec(store, "BEGIN IMMEDIATE", error) &&
        run_migrations(store, migrations, from, error) && store_exec(store, "COMMIT", error))
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

bool store_check_format(Store *store, const Migrations *migrations, FormatCheck check,
                        GError **error)
{
    Format format = {0};

    if (!store_read_row(store, SQL_READ_FORMAT, 0, NULL, &FORMAT, &format, error))
        return false;

    const bool is_new = format.is_empty && !format.application_id && !format.version;
    if (!is_new && (format.application_id != APPLICATION_ID || format.version < 0))
        return error_set(error, ERROR_USAGE, "%s is not a backportd database", store->path);
    if (format.version > migrations->count)
        return error_set(error, ERROR_USAGE,
                         "%s was written by a newer backportd: it has format %d, and this one "
                         "reads up to %d",
                         store->path, format.version, migrations->count);
    if (check == FORMAT_REQUIRE_CURRENT)
        return format.version == migrations->count ||
               error_set(error, ERROR_USAGE, "%s %s: run `backportd sync`, or restart the service",
                         store->path, is_new ? "is empty" : "has an older format");

    if (check == FORMAT_VERIFY_AND_MIGRATE && !check_pages(store, error))
        return false;
    /* At every start, since a restored backup may be in another mode. */
    if (!store_exec(store, "PRAGMA journal_mode = WAL", error))
        return false;
    return format.version == migrations->count ||
           ((is_new || copy_before_migration(store, format.version, error)) &&
            migrate(store, migrations, format.version, error));
}
