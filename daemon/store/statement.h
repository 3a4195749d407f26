/* store/statement.h: runs the statements in store/sql/. For this folder only.
 *
 * Most need one call. It binds :repo, where 0 is NULL, and then `args`, which may be NULL:
 *
 *     store_run(store, SQL_SAVE_POST, repo, ARGS(arg_fields(&POST, post)), error);
 *     store_read_rows(store, SQL_QUERY_TAG, repo, ARGS(arg_text(":tag", tag)), &TAG_ROW, error);
 *
 * Parameters and columns meet a struct's fields by name, and a field that neither names is left
 * alone. A parameter that gets no value, or a column with no field, is a bug and aborts. A
 * RecordType must be static, as a statement remembers it by its address. */
#pragma once
#include <sqlite3.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/record.h"
#include "embedded/statements.h"
#include "model/git.h"

typedef struct Store Store;

/* The value of one parameter, or a struct with the values of several. A later one overrules. */
typedef struct {
    const char *name;
    Value value;
    const void *blob; /* in place of `value` */
    size_t size;
    const RecordType *type;
    const void *record;
} Arg;

#define ARGS(...) ((const Arg[]){__VA_ARGS__, {0}})

static inline Arg arg_fields(const RecordType *type, const void *record)
{
    return (Arg){.type = type, .record = record};
}

static inline Arg arg_text(const char *name, const char *text)
{
    return (Arg){.name = name, .value = value_of_text(text)};
}

static inline Arg arg_int(const char *name, int64_t integer)
{
    return (Arg){.name = name, .value = value_of_integer(integer)};
}

/* For an id, a PR's number or a Timestamp, where 0 means none. */
static inline Arg arg_int_or_null(const char *name, int64_t integer)
{
    return (Arg){.name = name, .value = value_of_id(integer)};
}

static inline Arg arg_real(const char *name, double real)
{
    return (Arg){.name = name, .value = {VALUE_REAL, .real = real}};
}

static inline Arg arg_blob(const char *name, const void *bytes, size_t size)
{
    return (Arg){.name = name, .blob = size ? bytes : "", .size = size};
}

/* Runs every statement that stands under that name. */
MUST_USE bool store_run(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                        GError **error);
MUST_USE bool store_exec(Store *store, const char *sql, GError **error);
/* Turns the connection's last failure into an error that names the file. Returns false. */
bool store_fail(Store *store, GError **error);
/* Before the connection closes. */
void store_finalize_statements(Store *store);
/* How many rows the last statement inserted, updated or deleted. */
int store_changes(const Store *store);

MUST_USE bool store_has_row(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                            bool *found, GError **error);
/* The first column of the first row; 0 or NULL if there is none. The caller owns the text. */
MUST_USE bool store_read_text(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                              char **text, GError **error);
MUST_USE bool store_read_int(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                             int64_t *value, GError **error);
/* Fills `row` from the first row, if there is one. The caller owns each text that it gets. */
MUST_USE bool store_read_row(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                             const RecordType *type, void *row, GError **error);
/* The caller owns the result. */
MUST_USE Records *store_read_rows(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                                  const RecordType *type, GError **error);
MUST_USE bool store_append_rows(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                                Records *rows, GError **error);
/* A copy of each row's first column. */
MUST_USE bool store_append_texts(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args,
                                 GPtrArray *texts, GError **error);
/* From the text of each row's first column to that of its second. The caller owns the result. */
MUST_USE GHashTable *store_read_map(Store *store, EmbeddedStatements id, RepoId repo,
                                    const Arg *args, GError **error);

/* For going row by row. A failure is remembered, makes the later calls do nothing, and is reported
 * by stmt_finish():
 *
 *     g_autoptr(Stmt) stmt = store_query(store, SQL_RANK_WEIGHTS, repo, NULL);
 *     while (stmt_next_row(stmt, &WEIGHT, &weight))
 *         use(&weight);
 *     return stmt_finish(stmt, error); */
typedef struct Stmt Stmt;

/* Prepared on first use and kept. Never NULL. One use of a statement ends before the next. */
Stmt *store_query(Store *store, EmbeddedStatements id, RepoId repo, const Arg *args);
/* For SQL that is put together from a table's description. */
Stmt *store_prepare(Store *store, const char *sql);
/* Ends its use. */
void stmt_release(Stmt *stmt);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stmt, stmt_release)

/* Texts are copied. */
void stmt_bind_fields(Stmt *stmt, const RecordType *type, const void *record);
/* The first parameter is 1. */
void stmt_bind_at(Stmt *stmt, int parameter, Value value);

/* Each moves to the next row, and gives false or NULL at the end and after a failure. */
bool stmt_next(Stmt *stmt);
/* `row` borrows its texts until the next step. */
bool stmt_next_row(Stmt *stmt, const RecordType *type, void *row);
void *stmt_next_in_arena(Stmt *stmt, const RecordType *type, Arena *arena);
/* Runs whatever is left, and reports the first failure. */
MUST_USE bool stmt_finish(Stmt *stmt, GError **error);
/* Lets it run again. */
void stmt_rewind(Stmt *stmt);

/* The current row. NULL reads as 0 or NULL; pointers last until the next step. */
int64_t stmt_int64(Stmt *stmt, int column);
int stmt_int(Stmt *stmt, int column);
double stmt_real(Stmt *stmt, int column);
const char *stmt_text(Stmt *stmt, int column);
const void *stmt_blob(Stmt *stmt, int column, size_t *size);
/* Null, or of that kind. */
Value stmt_value(Stmt *stmt, int column, ValueKind kind);
