/* analysis/reverts/release_branch.h: replays a release branch's changes in order, to see which took
 * an earlier one out again, and which put it back. */
#pragma once
#include "analysis/reverts/fates.h"

/* After the default branch. */
void replay_release_branch(const Replay *replay, const Branch *branch);
