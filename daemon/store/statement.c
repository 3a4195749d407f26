#include "store/statement.h"

#include "store/internal.h"

static void check(Stmt *stmt, int result)
{
    if (result != SQLITE_OK && !stmt->failure)
        store_fail(stmt->store, &stmt->failure);
}

Stmt *store_stmt(Store *store, EmbeddedStatements id)
{
    Stmt *stmt = &store->statements[id];

    g_assert(!stmt->store);
    stmt->store = store;
    if (g_atomic_int_get(&store->interrupted))
        error_set(&stmt->failure, ERROR_FAILED, "%s: interrupted", store->path);
    else if (!stmt->handle)
        check(stmt, sqlite3_prepare_v3(store->db, embedded_statements[id], -1,
                                       SQLITE_PREPARE_PERSISTENT, &stmt->handle, NULL));
    return stmt;
}

Stmt *store_repo_stmt(Store *store, EmbeddedStatements id, RepoId repo)
{
    Stmt *stmt = store_stmt(store, id);

    stmt_bind_int(stmt, ":repo", repo);
    return stmt;
}

void stmt_release(Stmt *stmt)
{
    if (stmt->handle) {
        sqlite3_reset(stmt->handle);
        sqlite3_clear_bindings(stmt->handle);
    }
    g_clear_error(&stmt->failure);
    *stmt = (Stmt){.handle = stmt->handle};
}

static int parameter(const Stmt *stmt, const char *name)
{
    const int index = sqlite3_bind_parameter_index(stmt->handle, name);

    if (!index)
        g_error("no parameter %s in: %s", name, sqlite3_sql(stmt->handle));
    return index;
}

void stmt_bind_int(Stmt *stmt, const char *name, int64_t value)
{
    if (!stmt->failure)
        check(stmt, sqlite3_bind_int64(stmt->handle, parameter(stmt, name), value));
}

void stmt_bind_int_or_null(Stmt *stmt, const char *name, int64_t value)
{
    if (value)
        stmt_bind_int(stmt, name, value);
    else
        stmt_bind_text(stmt, name, NULL);
}

void stmt_bind_text(Stmt *stmt, const char *name, const char *text)
{
    if (!stmt->failure)
        check(stmt,
              sqlite3_bind_text(stmt->handle, parameter(stmt, name), text, -1, SQLITE_TRANSIENT));
}

void stmt_bind_blob(Stmt *stmt, const char *name, const void *bytes, size_t size)
{
    if (!stmt->failure)
        check(stmt, sqlite3_bind_blob64(stmt->handle, parameter(stmt, name), size ? bytes : "",
                                        size, SQLITE_TRANSIENT));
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

int stmt_changes(const Stmt *stmt)
{
    return sqlite3_changes(stmt->store->db);
}

int64_t stmt_int64(Stmt *stmt, int column)
{
    return sqlite3_column_int64(stmt->handle, column);
}

int stmt_int(Stmt *stmt, int column)
{
    return sqlite3_column_int(stmt->handle, column);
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

sqlite3_stmt *stmt_handle(Stmt *stmt)
{
    return stmt->handle;
}

bool store_run_script(Store *store, EmbeddedStatements id, RepoId repo, GError **error)
{
    bool ok = true;

    for (const char *rest = embedded_statements[id]; ok && *rest;) {
        Stmt stmt = {.store = store};

        check(&stmt, sqlite3_prepare_v2(store->db, rest, -1, &stmt.handle, &rest));
        if (!stmt.handle && !stmt.failure)
            break; /* only white space or a comment was left */
        if (sqlite3_bind_parameter_count(stmt.handle))
            stmt_bind_int(&stmt, ":repo", repo);
        ok = stmt_finish(&stmt, error);
        g_clear_error(&stmt.failure);
        sqlite3_finalize(stmt.handle);
    }
    return ok;
}
