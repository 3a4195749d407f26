/* analysis/history/branches.h: which branches are tracked, which are merged upwards, and which are
 * still worked on. */
#pragma once
#include "analysis/history/history.h"

/* Fills `branches`, each traced through the graph: those that the config names, or else those that
 * look like release branches or that the repository treats as such. */
void branches_find(Arena *arena, History *history);
/* Fills each branch's `merges_up`. */
void branches_find_merges_up(Arena *arena, History *history);
/* Sets each branch's `status` and `end`, and so `read_since`: how far back to read. */
void branches_decide_activity(History *history);

/* The branch that the changes of `branch` were being merged into at that moment, or NULL. */
const Branch *branch_flows_into(const History *history, const Branch *branch, Timestamp moment);
