/* store/picks.h: what could be picked onto a branch. */
#pragma once
#include "base/record.h"
#include "model/git.h"
#include "model/landed_change.h"
#include "model/need.h"
#include "store/store.h"

/* Of LandedChange: each change that landed on another branch and that this one did not inherit, in
 * the order in which they landed. The caller owns the result. */
MUST_USE Records *store_query_landed_changes(Store *store, RepoId repo, const char *branch,
                                             GError **error);

/* A row whose pick conflicts, and whose prerequisites are not known at its branch's head. */
typedef struct {
    ChangeId change;
    const char *branch, *head;
    const char *basis; /* of its last search; may be NULL */
} UnexploredConflict;

/* At most `most`, of the first branch that has any and whose name sorts after `after`. The caller
 * owns the result. */
MUST_USE Records *store_list_unexplored_conflicts(Store *store, RepoId repo, const char *after,
                                                  int most, GError **error);

/* These run inside the caller's transaction. `needs` is of LandedChange, and NULL for none. */
MUST_USE bool store_save_prerequisites(Store *store, RepoId repo,
                                       const UnexploredConflict *conflict, const GPtrArray *needs,
                                       GError **error);
MUST_USE bool store_keep_prerequisites(Store *store, RepoId repo,
                                       const UnexploredConflict *conflict, GError **error);
/* Forgets those that a new trial of their pick has put in doubt. */
MUST_USE bool store_void_prerequisites(Store *store, RepoId repo, const Need *trial,
                                       GError **error);
