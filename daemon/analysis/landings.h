/* analysis/landings.h: which commits each PR became, and which PRs reached the default branch. */
#pragma once
#include "analysis/inquiry.h"

/* Ties PRs to commits, and fills inquiry->sources. */
void landings_find(Inquiry *inquiry);

/* For a PR that matters: asks for what would tell all of its commits on its base. */
void landings_complete(Inquiry *inquiry, const Pr *pull);

/* The arguments of `git cherry-pick` that copy a source; NULL if its commits are unknown. */
const char *landings_pick(Inquiry *inquiry, const Pr *source);
