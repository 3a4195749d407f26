/* store/results.h: puts an analysis's conclusions in place of the stored ones. Only the rows that
 * differ are written, and each change of a state is recorded. All of it runs inside the caller's
 * write transaction. */
#pragma once
#include "model/results.h"
#include "store/store.h"

/* Some changes on one branch. Borrows its members. */
typedef struct {
    const char *branch;
    const ChangeId *changes;
    size_t n_changes;
} RowScope;

/* With a `scope`, only the links, verdicts, requests and pending alerts within it. */
MUST_USE bool store_save_results(Store *store, RepoId repo, const Results *results,
                                 const RowScope *scope, GError **error);

/* Does to the rows of changes that have just been waived or deferred what an analysis would. */
MUST_USE bool store_apply_waivers(Store *store, RepoId repo, const RowScope *scope, GError **error);

/* Records which facts and rules the conclusions describe, and when time may change them. */
MUST_USE bool store_set_analysed(Store *store, RepoId repo, int64_t revision, int64_t rules,
                                 Timestamp again_at, GError **error);
MUST_USE bool store_set_read_since(Store *store, RepoId repo, Timestamp read_since, GError **error);

/* From the name of each active release branch to what is missing there, in words, or to NULL. The
 * caller owns the table. */
MUST_USE GHashTable *store_list_branches_with_missing(Store *store, RepoId repo, GError **error);
