/* analysis/reverts/default_branch.h: which changes the default branch has taken out again, and put
 * back. */
#pragma once
#include "analysis/reverts/fates.h"

void replay_default_branch(const Replay *replay);
