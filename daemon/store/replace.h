/* store/replace.h: puts a list of structs in place of a repository's rows of one table. Only the
 * rows that differ are written, so that the WAL grows with what changed. For this folder only. */
#pragma once
#include "store/statement.h"

/* A `key` has a value for each column of the key. `context` is that of store_replace(). */
typedef struct {
    const char *name;
    RecordType columns; /* all but repo_id, and those of the key first */
    unsigned n_keys;
    /* It also has a column `digest`, which alone is read to tell that a row is unchanged. */
    bool has_digest;
    /* Asked of each stored row that the list lacks. If this is NULL, all of them are deleted. */
    bool (*keeps)(void *context, const Value *key);
    /* Told of each row that is about to be written, or deleted: then `row` is NULL. May be NULL. */
    void (*will_change)(void *context, const Value *key, const void *row);
} RowTable;

/* Of several `rows` with one key, the one that sorts last is stored. */
MUST_USE bool store_replace(Store *store, const RowTable *table, RepoId repo, const GPtrArray *rows,
                            void *context, GError **error);
