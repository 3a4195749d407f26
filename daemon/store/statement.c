#include "store/statement.h"

#include <string.h>

#include "store/connection.h"

/* The field of one type that each parameter or each column of a statement names, or NULL. */
typedef struct FieldMap {
    const RecordType *type;
    bool of_columns;
    struct FieldMap *next;
    int count;
    const Field *fields[];
} FieldMap;

struct Stmt {
    sqlite3_stmt *handle;
    const char *rest; /* the statements that follow it under the same name */
    Stmt *next;       /* the first of those, once it has run */
    FieldMap *maps;
    bool is_kept; /* by the store, for its next use */

    /* Of one use. */
    Store *store;
    GError *failure; /* the first one */
    uint64_t bound;  /* a bit for each parameter */
    bool ended;
};

bool store_fail(Store *store, GError **error)
{
    const char *cause = sqlite3_errmsg(store->db);

    switch (sqlite3_errcode(store->db)) {
    case SQLITE_BUSY:
        return error_set(error, ERROR_BUSY, "%s is locked: another program is writing to it",
                         store->path);
    case SQLITE_NOTADB:
        store->damaged = true;
        return error_set(error, ERROR_USAGE, "%s is damaged, or is not a backportd database (%s)",
                         store->path, cause);
    case SQLITE_CORRUPT:
        store->damaged = true;
        return error_set(error, ERROR_USAGE,
                         "%s is damaged (%s): restore it from a backup, or move it away",
                         store->path, cause);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return error_set(error, ERROR_FAILED, "%s: %s (%s)", store->path, cause,
                         g_strerror(sqlite3_system_errno(store->db)));
    default:
        return error_set(error, ERROR_FAILED, "%s: %s", store->path, cause);
    }
}

bool store_exec(Store *store, const char *sql, GError **error)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK || store_fail(store, error);
}

static void check(Stmt *stmt, int result)
{
    if (result != SQLITE_OK && !stmt->failure)
        store_fail(stmt->store, &stmt->failure);
}

static Stmt *start(Stmt *stmt, Store *store, const char *sql)
{
    g_assert(!stmt->store);
    stmt->store = store;
    if (g_atomic_int_get(&store->interrupted))
        error_set(&stmt->failure, ERROR_FAILED, "%s: interrupted", store->path);
    else if (!stmt->handle)
        check(stmt,
              sqlite3_prepare_v3(store->db, sql, -1, stmt->is_kept ? SQLITE_PREPARE_PERSISTENT : 0,
                                 &stmt->handle, &stmt->rest));
    return stmt;
}

static Stmt *start_kept(Stmt **place, Store *store, const char *sql)
{
    if (!*place)
        *place = g_memdup2(&(Stmt){.is_kept = true}, sizeof(Stmt));
    return start(*place, store, sql);
}

static Stmt *kept_stmt(Store *store, EmbeddedStatements id)
{
    return start_kept(&store->statements[id], store, embedded_statements[id]);
}

Stmt *store_prepare(Store *store, const char *sql)
{
    return start(g_new0(Stmt, 1), store, sql);
}

static void stmt_free(Stmt *stmt)
{
    sqlite3_finalize(stmt->handle);
    for (FieldMap *next; stmt->maps; stmt->maps = next) {
        next = stmt->maps->next;
        g_free(stmt->maps);
    }
    g_free(stmt);
}

void stmt_release(Stmt *stmt)
{
    g_clear_error(&stmt->failure);
    if (!stmt->is_kept) {
        stmt_free(stmt);
        return;
    }
    if (stmt->handle) {
        sqlite3_reset(stmt->handle);
        sqlite3_clear_bindings(stmt->handle);
    }
    *stmt = (Stmt){.handle = stmt->handle,
                   .rest = stmt->rest,
                   .next = stmt->next,
                   .maps = stmt->maps,
                   .is_kept = true};
}

void store_finalize_statements(Store *store)
{
    for (size_t i = 0; i < SQL_COUNT; i++)
        while (store->statements[i]) {
            Stmt *stmt = store->statements[i];

            store->statements[i] = stmt->next;
            stmt_free(stmt);
        }
}

/* Names are looked up once, as a statement may run for each of 20,000 rows. */
static const FieldMap *map_fields(Stmt *stmt, const RecordType *type, bool of_columns)
{
    for (const FieldMap *map = stmt->maps; map; map = map->next)
        if (map->type == type && map->of_columns == of_columns)
            return map;

    const int count = of_columns ? sqlite3_column_count(stmt->handle)
                                 : sqlite3_bind_parameter_count(stmt->handle);
    FieldMap *map = g_malloc(sizeof *map + (size_t)count * sizeof(const Field *));

    *map = (FieldMap){type, of_columns, stmt->maps, count};
    for (int i = 0; i < count; i++) {
        const char *name = of_columns ? sqlite3_column_name(stmt->handle, i)
                                      : sqlite3_bind_parameter_name(stmt->handle, i + 1) + 1;

        map->fields[i] = record_type_find(type, name);
        if (of_columns && !map->fields[i])
            g_error("no field for the column %s of: %s", name, sqlite3_sql(stmt->handle));
    }
    return stmt->maps = map;
}

static uint64_t bit_of(int parameter)
{
    g_assert(parameter < 64);
    return (uint64_t)1 << parameter;
}

static int bind_value(sqlite3_stmt *handle, int parameter, Value value)
{
    switch (value.kind) {
    case VALUE_NULL:
        return sqlite3_bind_null(handle, parameter);
    case VALUE_INTEGER:
        return sqlite3_bind_int64(handle, parameter, value.integer);
    case VALUE_REAL:
        return sqlite3_bind_double(handle, parameter, value.real);
    case VALUE_TEXT:
        return sqlite3_bind_text(handle, parameter, value.text, -1, SQLITE_TRANSIENT);
    }
    g_assert_not_reached();
}

void stmt_bind_at(Stmt *stmt, int parameter, Value value)
{
    stmt->bound |= bit_of(parameter);
    if (!stmt->failure)
        check(stmt, bind_value(stmt->handle, parameter, value));
}

void stmt_bind_fields(Stmt *stmt, const RecordType *type, const void *record)
{
    const FieldMap *map = stmt->failure ? NULL : map_fields(stmt, type, false);

    for (int i = 0; map && i < map->count; i++)
        if (map->fields[i])
            stmt_bind_at(stmt, i + 1, field_get(map->fields[i], record));
}

static void offer(Stmt *stmt, const Arg *arg)
{
    const int parameter = sqlite3_bind_parameter_index(stmt->handle, arg->name);

    if (!parameter)
        return;
    stmt_bind_at(stmt, parameter, arg->value);
    if (arg->blob)
        check(stmt,
              sqlite3_bind_blob64(stmt->handle, parameter, arg->blob, arg->size, SQLITE_TRANSIENT));
}

static void bind_all(Stmt *stmt, RepoId repo, const Arg *args)
{
    const Arg repo_arg = arg_int_or_null(":repo", repo);

    offer(stmt, &repo_arg);
    for (const Arg *arg = args; arg && (arg->name || arg->type); arg++)
        if (arg->type)
            stmt_bind_fields(stmt, arg->type, arg->record);
        else
            offer(stmt, arg);
    for (int i = sqlite3_bind_parameter_count(stmt->handle); i > 0 && !stmt->failure; i--)
        if (!(stmt->bound & bit_of(i)))
            g_error("nothing for the parameter %s of: %s",
                    sqlite3_bind_parameter_name(stmt->handle, i), sqlite3_sql(stmt->handle));
}

Stmt *store_query(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args)
{
    Stmt *stmt = kept_stmt(store, id);

    bind_all(stmt, repo, args);
    return stmt;
}

bool stmt_next(Stmt *stmt)
{
    if (stmt->failure || stmt->ended)
        return false;

    const int result = sqlite3_step(stmt->handle);
    if (result == SQLITE_ROW)
        return true;
    stmt->ended = true;
    check(stmt, result == SQLITE_DONE ? SQLITE_OK : result);
    return false;
}

bool stmt_finish(Stmt *stmt, GError **error)
{
    while (stmt_next(stmt)) {
    }
    if (!stmt->failure)
        return true;
    g_propagate_error(error, g_error_copy(stmt->failure));
    return false;
}

void stmt_rewind(Stmt *stmt)
{
    sqlite3_reset(stmt->handle);
    stmt->ended = false;
}

int store_changes(const Store *store)
{
    return sqlite3_changes(store->db);
}

int64_t stmt_int64(Stmt *stmt, int column)
{
    return sqlite3_column_int64(stmt->handle, column);
}

int stmt_int(Stmt *stmt, int column)
{
    return sqlite3_column_int(stmt->handle, column);
}

double stmt_real(Stmt *stmt, int column)
{
    return sqlite3_column_double(stmt->handle, column);
}

const char *stmt_text(Stmt *stmt, int column)
{
    return (const char *)sqlite3_column_text(stmt->handle, column);
}

const void *stmt_blob(Stmt *stmt, int column, size_t *size)
{
    const void *bytes = sqlite3_column_blob(stmt->handle, column);

    *size = (size_t)sqlite3_column_bytes(stmt->handle, column);
    return bytes;
}

Value stmt_value(Stmt *stmt, int column, ValueKind kind)
{
    if (kind == VALUE_TEXT)
        return value_of_text(stmt_text(stmt, column));

    const Value value = kind == VALUE_REAL ? (Value){kind, .real = stmt_real(stmt, column)}
                                           : value_of_integer(stmt_int64(stmt, column));
    /* Only a zero can be a NULL, which spares most columns the second call. */
    const bool is_null = !value.integer && sqlite3_column_type(stmt->handle, column) == SQLITE_NULL;
    return is_null ? (Value){.kind = VALUE_NULL} : value;
}

/* Gives a text the life that it needs beyond the next step. */
typedef const char *TextKeeper(void *owner, const char *text);

static const char *borrow(G_GNUC_UNUSED void *owner, const char *text)
{
    return text;
}

static const char *keep_on_heap(G_GNUC_UNUSED void *owner, const char *text)
{
    return g_strdup(text);
}

static const char *keep_in_arena(void *arena, const char *text)
{
    return arena_text(arena, text);
}

static const char *keep_in_records(void *rows, const char *text)
{
    return g_string_chunk_insert(((Records *)rows)->strings, text);
}

static void read_row(Stmt *stmt, const RecordType *type, void *row, TextKeeper *keep, void *owner)
{
    const FieldMap *map = map_fields(stmt, type, true);

    for (int i = 0; i < map->count; i++) {
        const Field *field = map->fields[i];
        Value value = stmt_value(stmt, i, field_kind(field));

        if (value.kind == VALUE_TEXT && field->type != FIELD_ENUM)
            value.text = keep(owner, value.text);
        field_set(field, row, value);
    }
}

bool stmt_next_row(Stmt *stmt, const RecordType *type, void *row)
{
    if (!stmt_next(stmt))
        return false;
    read_row(stmt, type, row, borrow, NULL);
    return true;
}

void *stmt_next_in_arena(Stmt *stmt, const RecordType *type, Arena *arena)
{
    void *row = stmt_next(stmt) ? arena_alloc(arena, type->size) : NULL;

    if (row)
        read_row(stmt, type, row, keep_in_arena, arena);
    return row;
}

bool store_run(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args, GError **error)
{
    Stmt **place = &store->statements[id];

    for (const char *sql = embedded_statements[id]; sql[strspn(sql, " \n")];) {
        g_autoptr(Stmt) stmt = start_kept(place, store, sql);

        if (!stmt->handle && !stmt->failure)
            break; /* only a comment was left */
        bind_all(stmt, repo, args);
        if (!stmt_finish(stmt, error))
            return false;
        place = &stmt->next;
        sql = stmt->rest;
    }
    return true;
}

bool store_has_row(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args, bool *found,
                   GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, id, repo, args);

    *found = stmt_next(stmt);
    return stmt_finish(stmt, error);
}

bool store_read_text(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args, char **text,
                     GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, id, repo, args);

    *text = stmt_next(stmt) ? g_strdup(stmt_text(stmt, 0)) : NULL;
    return stmt_finish(stmt, error);
}

bool store_append_texts(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                        GPtrArray *texts, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, id, repo, args);

    while (stmt_next(stmt))
        g_ptr_array_add(texts, g_strdup(stmt_text(stmt, 0)));
    return stmt_finish(stmt, error);
}

bool store_read_int(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                    int64_t *value, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, id, repo, args);

    *value = stmt_next(stmt) ? stmt_int64(stmt, 0) : 0;
    return stmt_finish(stmt, error);
}

bool store_read_row(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                    const RecordType *type, void *row, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, id, repo, args);

    if (stmt_next(stmt))
        read_row(stmt, type, row, keep_on_heap, NULL);
    return stmt_finish(stmt, error);
}

bool store_append_rows(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                       Records *rows, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, id, repo, args);

    while (stmt_next(stmt))
        read_row(stmt, rows->type, records_add(rows), keep_in_records, rows);
    return stmt_finish(stmt, error);
}

Records *store_read_rows(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                         const RecordType *type, GError **error)
{
    g_autoptr(Records) rows = records_new(type);

    return store_append_rows(store, id, repo, args, rows, error) ? g_steal_pointer(&rows) : NULL;
}

GHashTable *store_read_map(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                           GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, id, repo, args);
    g_autoptr(GHashTable) map = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    while (stmt_next(stmt))
        g_hash_table_insert(map, g_strdup(stmt_text(stmt, 0)), g_strdup(stmt_text(stmt, 1)));
    return stmt_finish(stmt, error) ? g_steal_pointer(&map) : NULL;
}
