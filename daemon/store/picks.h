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
