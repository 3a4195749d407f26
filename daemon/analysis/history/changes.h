/* analysis/history/changes.h: cuts each branch's commits into changes, and adds the PRs that have
 * not landed. */
#pragma once
#include "analysis/history/history.h"

void changes_find(Arena *arena, History *history);
/* Makes a PR to an untracked branch one of `backports`, since another backport names it. */
void changes_add_step_of_chain(Arena *arena, History *history, const Change *pull);
