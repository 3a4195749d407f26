/* store/suggestions.h: the changes that a branch lacks and that nobody has asked for, ranked.
 * The caller owns each result. The members' names are the fields of the JSON and CSV output. */
#pragma once
#include "base/record.h"
#include "base/timestamp.h"
#include "model/change.h"
#include "model/git.h"
#include "store/store.h"

/* Below this score, a change is not worth a line where people came for something else. */
#define NOTABLE_SCORE 0.2

typedef struct {
    const char *repo, *branch;
    const char *sha;
    const char *title, *author, *url;
    const char *reasons;
    const char *applies; /* for a candidate, with a mirror: clean or conflict */
    double score;
    Timestamp merged_at;
    int pr; /* 0 for a commit with no PR */
    bool candidate;
    ChangeId change; /* not printed */
} SuggestionRow;

/* What the scores rest on, and how they did on the newest examples: see Backtest. */
typedef struct {
    int64_t examples, backported;
    int64_t tested, tested_backported;
    int64_t top, top_backported;
    double average_precision;
} RankingRow;

extern const RecordType SUGGESTION_ROW, RANKING_ROW;

/* Of SuggestionRow: at most `limit` whose score is `least_score` or more, the best first. */
MUST_USE Records *store_query_suggestions(Store *store, RepoId repo, const char *branch, int limit,
                                          double least_score, GError **error);
/* Of RankingRow: one, or none if the repository has not been ranked yet. */
MUST_USE Records *store_query_ranking(Store *store, RepoId repo, GError **error);
