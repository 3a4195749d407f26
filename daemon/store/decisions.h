/* store/decisions.h: records what people decide. The caller holds a write transaction, and calls
 * the judge before it commits. */
#pragma once
#include "store/rows.h"
#include "store/store.h"

MUST_USE bool store_add_decision(Store *store, RepoId repo, const DecisionRow *decision,
                                 GError **error);
/* Takes back all that is in force about the PR and branch of `retraction`, in its name and at its
 * time. The rows stay, as a record. */
MUST_USE bool store_forget_decisions(Store *store, RepoId repo, const DecisionRow *retraction,
                                     bool *found, GError **error);

/* Appends up to two whole hashes, which `shas` then owns: commits that `branch` gained after its
 * cut, and that start with the lowercase `prefix`. */
MUST_USE bool store_find_commits_on_branch(Store *store, RepoId repo, const char *branch,
                                           const char *prefix, GPtrArray *shas, GError **error);
/* Whether `branch` has a commit that `pr` brought. */
MUST_USE bool store_pull_is_on_branch(Store *store, RepoId repo, const char *branch, int pr,
                                      bool *found, GError **error);
