/* analysis/verdicts.h: one state for each PR on each branch. */
#pragma once
#include "analysis/inquiry.h"

/* Sets each standing's `state`, `carrier`, `partial` and `blocking`. */
void verdicts_decide(Inquiry *inquiry);

/* The standing's last link of that status, or NULL. */
const Link *standing_last_link(const Standing *standing, LinkStatus status);

/* Whether something asks for it, and the trunk has not taken it out. */
bool standing_is_due(const Standing *standing);
