/* A change that was made on a lower branch, and should go upwards. */
#include "analysis/history/branches.h"
#include "analysis/history/graph.h"
#include "analysis/requests/collect.h"

/* 1.4.x is merged into 1.5.x, and that into `main`. #20 on 1.4.x is wanted on 1.5.x, and once it
 * is there, on `main`. Returns false if its branch flows nowhere. */
static bool ask_along_flow(const Collector *collector, const Change *change)
{
    const History *history = collector->history;
    const Branch *lower = change->branch,
                 *upper = branch_flows_into(history, lower, change->merged_at);
    Timestamp at = change->merged_at;

    if (!upper || change_is_chore(change))
        return upper != NULL;
    while (upper) {
        const BranchCommit *merged =
            branch_commit_at(upper, MAX(branch_inherits_at(history, upper, change), 0));

        collector_ask(
            collector, change, upper,
            (BackportRequest){.by = WANTED_BY_FORWARD,
                              .at = at,
                              .because = arena_printf(collector->arena,
                                                      "it is on %s, which is merged into %s",
                                                      lower->name, upper->name),
                              .merge_from = lower});
        lower = upper;
        at = merged ? merged->at : 0;
        upper = merged ? branch_flows_into(history, lower, at) : NULL;
    }
    return true;
}

/* #20 is a hotfix on 1.4.x alone, so the next version would lose it. */
static void offer_to_default_branch(const Collector *collector, const BranchChange *own)
{
    const History *history = collector->history;
    const BackportFate *fate = backport_fate(collector->reverts, own);

    if (own->branch->rank < history->default_branch->rank || fate->is_revert || fate->is_undone ||
        branch_inherits(history, history->default_branch, own->change) ||
        change_is_chore(own->change))
        return;
    collector_ask(collector, own->change, history->default_branch,
                  (BackportRequest){.by = WANTED_BY_FORWARD,
                                    .is_candidate = history->policy->forward != FORWARD_ALWAYS,
                                    .because = arena_printf(collector->arena, "it was made on %s",
                                                            own->branch->name)});
}

void collect_forward_requests(const Collector *collector)
{
    const History *history = collector->history;

    if (history->policy->forward == FORWARD_NEVER)
        return;
    FOR_EACH (const BranchChange, placed, history->backports) {
        const Change *change = placed->change;

        if (placed->branch == change->branch && history_covers(history, change) &&
            placed->branch->status == BRANCH_ACTIVE &&
            change_is_branchs_own(collector->reverts->links, change) &&
            !ask_along_flow(collector, change))
            offer_to_default_branch(collector, placed);
    }
    /* The default branch may be in the middle of the chain. */
    FOR_EACH (const Change, source, history->sources)
        if (history_covers(history, source))
            ask_along_flow(collector, source);
}
