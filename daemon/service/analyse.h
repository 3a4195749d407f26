/* service/analyse.h: from a repository's facts, policy and decisions to its links, states and
 * alerts.
 *
 * The judge uses no network. When it lacks a fact it says which, and concludes nothing; when it
 * lacks none it replaces the conclusions in one transaction. So a reader sees the old conclusions
 * or the new, and a half-read repository raises no alert. */
#pragma once
#include "analysis/conclusions.h"
#include "base/error.h"
#include "model/git.h"
#include "model/need.h"
#include "store/store.h"

typedef struct {
    bool published;     /* if not, fetch `needs`, read back to repo.read_since, and ask again */
    GPtrArray *needs;   /* of Need, owned; empty when only the read_since has moved */
    GPtrArray *notices; /* of Notice, owned; only when published */
} Judgement;

void judgement_free(Judgement *judgement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judgement, judgement_free)

/* Whether facts, rules or the time have moved since the last conclusions. Quick. */
MUST_USE bool judge_is_due(Store *store, RepoId repo, bool *due, GError **error);

/* Opens its own transactions. It can take seconds, so the daemon calls it on a worker thread with
 * a store of its own, and ends it early with store_interrupt(). The caller owns the result. */
MUST_USE Judgement *judge_repo(Store *store, RepoId repo, GError **error);

/* Brings the conclusions and alerts in line with decisions just made about `pulls`, inside the
 * caller's write transaction. While a poll is half done, only those PRs' rows change. */
MUST_USE bool judge_apply_decisions(Store *store, RepoId repo, const int *pulls, size_t n_pulls,
                                    GError **error);
