/* store/picks.h: what could be picked onto a branch. */
#pragma once
#include "base/record.h"
#include "model/git.h"
#include "model/landed_change.h"
#include "store/store.h"

/* Of LandedChange: each change that landed on another branch and that this one did not inherit, in
 * the order in which they landed. The caller owns the result. */
MUST_USE Records *store_query_landed_changes(Store *store, RepoId repo, const char *branch,
                                             GError **error);

/* The rows of one branch whose pick conflicts, and whose prerequisites have not been searched for
 * at its present head. Owns its members. */
typedef struct {
    char *branch, *head; /* NULL if there are no such rows */
    GArray *changes;     /* of ChangeId */
} UnexploredConflicts;

void unexplored_conflicts_clear(UnexploredConflicts *conflicts);

/* At most `most`, of the first such branch whose name sorts after `after`. */
MUST_USE bool store_list_unexplored_conflicts(Store *store, RepoId repo, const char *after,
                                              int most, UnexploredConflicts *conflicts,
                                              GError **error);
/* `needs` is of LandedChange, and NULL if none were found. Inside the caller's transaction. */
MUST_USE bool store_save_prerequisites(Store *store, RepoId repo,
                                       const UnexploredConflicts *conflicts, ChangeId change,
                                       const GPtrArray *needs, GError **error);
