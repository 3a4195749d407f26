/* analysis/results/reasons.h: conclusions in words that a maintainer can check. */
#pragma once
#include "analysis/analysis.h"

/* What was found, how much of the source arrived, and what became of the backport. */
const char *reason_for_link(Arena *arena, const Link *link);

/* "adapted in src/a.c", or "lacks src/a.c:12-14"; NULL if the code does not differ. */
const char *reason_for_fidelity(Arena *arena, const Presence *presence);

/* What the state alone does not say; NULL if nothing. */
const char *reason_for_verdict(Arena *arena, const Analysis *analysis, const Verdict *verdict);

/* Why a branch is tracked, and what asks for changes on it. */
const char *reason_for_branch(Arena *arena, const History *history, const Branch *branch);
