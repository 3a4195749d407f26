/* analysis/presence/doubts.h: why a change that a backport or a merge brought is not there after
 * all. For this folder only. */
#pragma once
#include "analysis/presence/presence.h"

/* The first rule that holds, or RULE_COUNT. */
LinkRule presence_find_doubt(const TallyInputs *in, const Presence *presence);

/* It adds "<<<<<<< HEAD" to one of the source's files, and no later step removes that. Accepts
 * NULL. */
bool step_leaves_markers(const TallyInputs *in, const Presence *presence, const Step *step);
/* A person linked it, after that loss if one is given. */
bool presence_is_vouched_for(const Presence *presence, const Step *loss);
/* #10 sets a limit, #11 drops it, and #12 sets it again. A backport of #10 only looks like #12. */
bool presence_was_coincidence(const TallyInputs *in, const Presence *presence);
