/* analysis/reasons.h: conclusions in words that a maintainer can check. The inquiry owns them. */
#pragma once
#include "analysis/inquiry.h"

/* What was found, how much of the source arrived, and what became of the change. */
const char *reason_for_link(Inquiry *inquiry, const Link *link);

/* What the state alone does not say; NULL if nothing. */
const char *reason_for_standing(Inquiry *inquiry, const Standing *standing);

/* The rule that a branch follows. */
const char *reason_for_branch(Inquiry *inquiry, const Branch *branch);
