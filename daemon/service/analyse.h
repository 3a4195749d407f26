/* service/analyse.h: runs the analysis on a stored repository, and stores what it concludes.
 *
 * When it lacks a fact it says which, and concludes nothing; when it lacks none it replaces the
 * conclusions in one transaction. So a reader sees the old conclusions or the new, and a half-read
 * repository raises no alert. */
#pragma once
#include "service/branch_news.h"
#include "store/results.h"

typedef struct {
    bool published;         /* if not, fetch `needs`, read back to repo.read_since, and ask again */
    GPtrArray *needs;       /* of Need, owned; empty when only read_since has moved */
    GPtrArray *branch_news; /* of BranchNews, owned; only when published */
} AnalysisOutcome;

void analysis_outcome_free(AnalysisOutcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(AnalysisOutcome, analysis_outcome_free)

/* Whether facts, rules or the time have moved since the last conclusions. Quick. */
MUST_USE bool analysis_is_due(Store *store, RepoId repo, bool *due, GError **error);

/* Opens its own transactions, and holds the write lock only to write. It can take seconds, so the
 * daemon calls it on a worker thread, and ends it early with store_interrupt(). The caller owns
 * the result. */
MUST_USE AnalysisOutcome *analyse_repo(Store *store, RepoId repo, GError **error);

/* Both bring the conclusions and alerts in line with decisions just made about `rows`, inside the
 * caller's write transaction. While facts are lacking, only those rows change. */
MUST_USE bool analyse_decisions(Store *store, RepoId repo, const RowScope *rows, GError **error);
/* A waiver or a deferral bears on no other row, so this needs no analysis, which costs ten times as
 * much. The tests hold it to what the analysis gives. */
MUST_USE bool analyse_waivers(Store *store, RepoId repo, const RowScope *rows, GError **error);
