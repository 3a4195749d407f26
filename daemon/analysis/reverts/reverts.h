/* analysis/reverts/reverts.h: the stage that replays each branch, to find the fates of its changes.
 */
#pragma once
#include "analysis/reverts/fates.h"

/* Gives each link that was taken out, or put back, the rule that says so. */
const Reverts *reverts_replay(Arena *arena, const History *history, const ChangeIndex *index,
                              Links *links);
