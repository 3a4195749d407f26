/* store/pull_facts.h: saves pull requests and issues, inside the caller's transaction.
 * Saving the same thing twice is harmless, and leaves the repository's revision alone. */
#pragma once
#include "model/git.h"
#include "model/issue.h"
#include "model/pull.h"
#include "store/store.h"

/* The circumstances in which a PR was read, which date its labels and its milestone. */
typedef struct {
    /* A PR that is not stored yet, and was updated after this, got its marks at that update.
     * 0 on a first import, which cannot tell when a mark came. */
    Timestamp watched_since;
    Timestamp newest_update; /* of any PR seen so far */
    bool only_if_unknown;    /* leave a stored PR as it is */
    bool only_if_known;      /* do not add a PR */
} Sighting;

/* A copy that is older than the stored one is ignored. */
MUST_USE bool store_save_pull(Store *store, RepoId repo, const Pull *pull, const Sighting *sighting,
                              GError **error);

/* Keeps its labels and its milestone, or forgets it if it has neither. They are dated as a PR's. */
MUST_USE bool store_save_issue(Store *store, RepoId repo, const Issue *issue,
                               const Sighting *sighting, GError **error);
