/* analysis/trunk_reverts.h: which PRs the default branch has taken out again, and put back. */
#pragma once
#include "analysis/inquiry.h"

/* Sets `reverted_by`, `restored_by` and `reverts` on the sources that matter to a release branch.
 * A change that carries a PR's re-landing is then linked to that PR too. */
void trunk_reverts_find(Inquiry *inquiry);
