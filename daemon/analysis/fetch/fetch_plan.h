/* analysis/fetch/fetch_plan.h: the one place that spends requests. It lists the facts that could
 * change a conclusion, in rounds: one fact often makes others needless, so a round is planned only
 * once those before it ask for nothing. Each result is a list of Need, or NULL for none. */
#pragma once
#include "analysis/verdict/verdicts.h"

/* What is lacking whatever the later stages find: cuts, PRs' commits, the backports' patches. */
const GPtrArray *fetch_plan_for_history(Arena *arena, const History *history);

const GPtrArray *fetch_plan(Arena *arena, const History *history, const Evidence *evidence,
                            const Reverts *reverts, const Verdicts *verdicts);
