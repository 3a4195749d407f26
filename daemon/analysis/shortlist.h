/* analysis/shortlist.h: spends a few requests on each change that nothing explains. */
#pragma once
#include "analysis/inquiry.h"

/* Asks for its commit messages, and then for the patches of its most probable sources. Wanted PRs
 * are compared anyway, so this finds only backports that nobody asked for. */
void shortlist_fetch(Inquiry *inquiry);

/* Whether a change has no known source, and is no revert or merge. */
bool change_is_unexplained(const Change *change);
