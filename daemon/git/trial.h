/* git/trial.h: how one change stands to a branch's head, by the files themselves.
 * `head` is a hash, and `arguments` are those of `git cherry-pick`: "-m 1 HASH", or hashes. */
#pragma once
#include "git/clone.h"
#include "model/need.h"

/* Whether the clone has the commits that the others here need. */
bool trial_is_possible(Clone *clone, const char *head, const char *arguments);

TrialAnswer trial_pick(Clone *clone, const char *head, const char *arguments);
/* Whether the branch has come by all of its code, whatever became of its tests and notes. */
bool trial_finds_code(Clone *clone, const char *head, const char *arguments);
