#include "analysis/analysis.h"

#include "analysis/fetch/fetch_plan.h"
#include "analysis/history/build.h"

bool analysis_is_whole(const Analysis *analysis)
{
    const History *history = analysis->history;

    return !analysis->needs && history->read_since &&
           history->read_since == history->snapshot->read_since;
}

const Analysis *analysis_run(Arena *arena, const Snapshot *snapshot, AnalysisDepth depth)
{
    const History *history = history_build(arena, snapshot);
    Analysis *analysis = ARENA_NEW(arena, Analysis, .history = history,
                                   .needs = fetch_plan_for_history(arena, history));

    if (depth == ANALYSE_IF_WORTH_IT && !analysis_is_whole(analysis))
        return analysis;

    /* The index is a tenth of a large repository's memory, and the later stages do without it. */
    Arena *scratch = arena_new();
    const ChangeIndex index = change_index_new(scratch, history);
    const Evidence *evidence = evidence_collect(arena, history, &index);
    const Reverts *reverts =
        reverts_replay(arena, history, &index, links_resolve(arena, history, evidence));
    arena_free(scratch);

    const Presences *presences = presences_find(arena, history, reverts);
    const SecurityFixes *fixes = security_fixes_find(arena, history, reverts);
    const Requests *requests = requests_collect(arena, history, reverts, presences, fixes);
    const Verdicts *verdicts = verdicts_decide(arena, history, reverts, presences, fixes, requests);
    const GPtrArray *needs =
        analysis->needs ? analysis->needs : fetch_plan(arena, history, evidence, reverts, verdicts);

    *analysis = (Analysis){history, evidence, reverts, presences, fixes, requests, verdicts, needs};
    return analysis;
}

FixInputs analysis_fix_inputs(Arena *arena, const Analysis *analysis)
{
    return (FixInputs){arena, analysis->history, analysis->reverts, analysis->presences,
                       analysis->fixes};
}
