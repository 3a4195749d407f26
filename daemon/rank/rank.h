/* rank/rank.h: gives each change of a repository its score, which the view `suggestions` shows.
 *
 * A change has one score, whichever branch lacks it, and keeps it when it is backported or decided
 * on: the view leaves those out. So most polls find little or nothing to do. */
#pragma once
#include "model/git.h"
#include "store/queries.h"
#include "store/store.h"

/* Whether there are conclusions that the scores have not seen. Quick. */
MUST_USE bool rank_is_due(Store *store, RepoId repo, bool *due, GError **error);

/* Scores the changes that are new or edited. If the past has grown enough, it trains again first,
 * and scores them all. It opens its own transactions, and belongs on the worker's thread. */
MUST_USE bool rank_repo(Store *store, RepoId repo, GError **error);

/* How far the scores can be trusted, in words: what they rest on, and how they did on the recent
 * past. The caller owns the result. */
char *ranking_describe(const RankingRow *ranking);
