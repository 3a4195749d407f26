/* git/trial.h: how one change stands to a branch's head, by the files themselves.
 * For this folder only. `arguments` are those of `git cherry-pick`. */
#pragma once
#include "git/pick.h"
#include "model/need.h"

TrialAnswer trial_pick(Clone *clone, const char *head, GStrv scope, const char *arguments);

/* Whether the branch has come by all of the change's code, whatever became of its tests and notes.
 * `pick` is what trying it gave, which as a rule says no at once. */
bool trial_finds_code(Clone *clone, const Pick *pick, const char *arguments);
