/* analysis/branch_reverts.h: replays each release branch's changes in order, to see which took an
 * earlier one out again, and which put it back. */
#pragma once
#include "analysis/inquiry.h"

void branch_reverts_find(Inquiry *inquiry);
