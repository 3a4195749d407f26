/* analysis/analysis.h: from a repository's snapshot to its conclusions, or to the facts that they
 * lack. It knows neither the database nor the network. docs/architecture.md describes the stages.
 */
#pragma once
#include "analysis/verdict/verdicts.h"
#include "model/results.h"

/* What each stage returned. A later one is NULL if an earlier one lacked too much to go on. */
typedef struct {
    const History *history;
    const Evidence *evidence;
    const Reverts *reverts; /* and with them, the links */
    const Presences *presences;
    const SecurityFixes *fixes;
    const Requests *requests;
    const Verdicts *verdicts;
    const GPtrArray *needs; /* of Need; NULL once nothing is lacking */
} Analysis;

typedef enum {
    ANALYSE_IF_WORTH_IT, /* stops after the history where that shows that facts are lacking */
    ANALYSE_ANYWAY,
} AnalysisDepth;

/* The arena owns the result, which borrows `snapshot`. */
const Analysis *analysis_run(Arena *arena, const Snapshot *snapshot, AnalysisDepth depth);

/* Whether its conclusions can be published: nothing must be fetched or read first. */
bool analysis_is_whole(const Analysis *analysis);

/* Both are for one that has verdicts. */
FixInputs analysis_fix_inputs(Arena *arena, const Analysis *analysis);
const Results *analysis_results(Arena *arena, const Analysis *analysis);
