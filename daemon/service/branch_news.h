/* service/branch_news.h: what the log should be told of release branches that come and go. */
#pragma once
#include "model/results.h"

/* Owns its strings. */
typedef struct {
    bool is_found; /* new, or active again */
    char *branch;
    char *message;
} BranchNews;

/* Of BranchNews. `were_active` is store_list_branches_with_missing() from before the results were
 * saved. The caller owns the result. */
GPtrArray *branch_news_find(const Snapshot *snapshot, const Results *results,
                            GHashTable *were_active);
