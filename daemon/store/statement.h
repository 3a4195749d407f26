/* store/statement.h: runs the statements in store/sql/. For this folder only.
 *
 * A failure is remembered, makes the later calls do nothing, and is reported by stmt_finish():
 *
 *     g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SNAPSHOT_TAGS, repo);
 *     while (stmt_next(stmt))
 *         use(stmt_text(stmt, 0));
 *     return stmt_finish(stmt, error); */
#pragma once
#include <sqlite3.h>
#include <stdint.h>

#include "embedded/statements.h"
#include "model/git.h"
#include "store/store.h"

typedef struct Stmt Stmt;

/* Prepared on first use and kept. Never NULL. One use of a statement ends before the next. */
Stmt *store_stmt(Store *store, EmbeddedStatements id);
/* The same, with :repo bound. */
Stmt *store_repo_stmt(Store *store, EmbeddedStatements id, RepoId repo);
/* Resets and unbinds it. */
void stmt_release(Stmt *stmt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stmt, stmt_release)

/* Text and blobs are copied. NULL text binds NULL. An unknown name is a bug, and aborts. */
void stmt_bind_int(Stmt *stmt, const char *name, int64_t value);
/* For a PR's number or a Timestamp, where 0 means none. */
void stmt_bind_int_or_null(Stmt *stmt, const char *name, int64_t value);
void stmt_bind_real(Stmt *stmt, const char *name, double value);
void stmt_bind_text(Stmt *stmt, const char *name, const char *text);
void stmt_bind_blob(Stmt *stmt, const char *name, const void *bytes, size_t size);

/* Moves to the next row. False at the end, and after a failure. */
bool stmt_next(Stmt *stmt);
/* Runs whatever is left, and reports the first failure. */
MUST_USE bool stmt_finish(Stmt *stmt, GError **error);
/* How many rows the finished statement inserted, updated or deleted. */
int stmt_changes(const Stmt *stmt);

/* The current row. NULL reads as 0 or NULL; pointers last until the next step. */
int64_t stmt_int64(Stmt *stmt, int column);
int stmt_int(Stmt *stmt, int column);
double stmt_real(Stmt *stmt, int column);
const char *stmt_text(Stmt *stmt, int column);
const void *stmt_blob(Stmt *stmt, int column, size_t *size);
/* For the names and types of its columns. Borrowed. */
sqlite3_stmt *stmt_handle(Stmt *stmt);

MUST_USE bool store_exec(Store *store, const char *sql, GError **error);
/* Runs a file of several statements. Each may use :repo, which is bound to `repo`. */
MUST_USE bool store_run_script(Store *store, EmbeddedStatements id, RepoId repo, GError **error);
