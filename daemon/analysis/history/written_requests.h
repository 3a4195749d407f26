/* analysis/history/written_requests.h: what labels, milestones, comments, descriptions, commit
 * messages and issues ask for. */
#pragma once
#include "analysis/history/history.h"

/* Fills `written_requests`, `refusals` and `loose_requests`, once the history has its sources. */
void written_requests_read(Arena *arena, History *history);

/* The names of the untracked branches that a PR asks for, as a set that the caller owns. It needs
 * only the history's PRs and branches. */
GHashTable *written_requests_untracked_branches(const History *history);
