#include "rank/trust.h"

#include <inttypes.h>

#define PRIOR "a general rule: security fixes, crashes and regressions before features and chores"

char *ranking_describe(const RankingRow *ranking)
{
    if (!ranking->backported)
        return g_strdup("There is no backport to learn from yet, so the scores follow " PRIOR ".");

    g_autofree char *basis = g_strdup_printf(
        "Learned from this project's past: %" PRId64 " backported, %" PRId64 " passed over.",
        ranking->backported, ranking->examples - ranking->backported);
    if (!ranking->tested)
        return g_strconcat(
            basis, " That is too little to test the scores on, and they may lean on " PRIOR ".",
            NULL);
    return g_strdup_printf(
        "%s Tried on the latest %" PRId64 " of those, knowing only the earlier ones: %" PRId64
        " of its first %" PRId64
        " were backported, where chance gives %.1f (average precision %.2f).",
        basis, ranking->tested, ranking->top_backported, ranking->top,
        (double)(ranking->top * ranking->tested_backported) / (double)ranking->tested,
        ranking->average_precision);
}
