/* analysis/history/pull_commits.h: which commits a PR became. */
#pragma once
#include "analysis/history/history.h"

/* Ties each PR to its commits and its branch. */
void pulls_land(History *history);

/* Whether it was merged, and GitHub's list did not say with which commit. */
bool pull_lacks_merge_commit(const Change *change);
/* Whether the commits beneath its last one may be its own too, which its list of commits tells. */
bool pull_may_be_rebased(const Change *change);

/* The arguments of `git cherry-pick` that copy a change; NULL if its commits are unknown. */
const char *change_pick(Arena *arena, const History *history, const Change *change);
