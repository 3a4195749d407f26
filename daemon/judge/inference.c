#include "judge/inference.h"

#include <string.h>

#include "judge/carriers.h"
#include "judge/changes.h"
#include "judge/graph.h"
#include "judge/requests.h"
#include "judge/targets.h"

static void infer(Inquiry *inquiry, Pr *source, Branch *branch, Want want)
{
    if (!pr_is_in_scope(inquiry, source) || graph_inherits(inquiry, branch, source))
        return;
    want.at = MAX(want.at, source->merged_at);
    standing_ask(inquiry_standing(inquiry, source, branch), want);
    pr_patch(inquiry, source, OR_FETCH);
}

static bool is_newer_line(const Branch *branch, const Branch *older)
{
    return branch->version.n_parts && older->version.n_parts &&
           strcmp(branch->version.family, older->version.family) == 0 &&
           version_compare(&branch->version, &older->version) > 0;
}

static void infer_gaps(Inquiry *inquiry, Branch *branch)
{
    FOR_EACH (const Branch, older, inquiry->branches)
        FOR_EACH (const Standing, there, is_newer_line(branch, older) ? older->standings : NULL) {
            const Link *link = carriers_first_landed(there);

            if (link && !carriers_first_landed(pr_standing(there->pull, branch)))
                infer(inquiry, there->pull, branch,
                      (Want){WANTED_BY_GAP, link->change->at,
                             inquiry_printf(inquiry, "it reached the older %s in %s", older->name,
                                            change_name(inquiry, link->change))});
        }
}

static void infer_followups(Inquiry *inquiry, Pr *source, const GPtrArray *references)
{
    FOR_EACH (const Reference, reference, references) {
        if (reference->kind != REFERENCE_FIXES && reference->kind != REFERENCE_FOLLOWUP)
            continue;

        const Pr *first = target_of(inquiry, reference, IF_KNOWN).pull;
        if (!first || first == source || first->merged_at > source->merged_at || first->reverted_by)
            continue;
        FOR_EACH (const Standing, there, first->standings) {
            const Link *link = carriers_first_landed(there);

            if (link && there->branch->status == BRANCH_ACTIVE)
                infer(inquiry, source, there->branch,
                      (Want){WANTED_BY_FOLLOWUP, link->change->at,
                             inquiry_printf(inquiry, "%s #%d, which reached %s in %s",
                                            reference->kind == REFERENCE_FIXES ? "fixes"
                                                                               : "follows up on",
                                            first->number, there->branch->name,
                                            change_name(inquiry, link->change))});
        }
    }
}

static void infer_revert(Inquiry *inquiry, const Pr *reverted, Branch *branch)
{
    const Standing *there = pr_standing(reverted, branch);
    const Link *link = carriers_first_landed(there);
    Pr *revert = reverted->reverted_by->pull;

    if (link)
        infer(
            inquiry, revert, branch,
            (Want){WANTED_BY_REVERT, link->change->at,
                   inquiry_printf(inquiry, "reverts #%d, which reached %s in %s", reverted->number,
                                  branch->name, change_name(inquiry, link->change))});
    else if (graph_inherits(inquiry, branch, reverted) && !(there && there->reverted_by))
        infer(inquiry, revert, branch,
              (Want){WANTED_BY_REVERT, 0,
                     inquiry_printf(inquiry, "reverts #%d, which %s inherited", reverted->number,
                                    branch->name)});
}

void inference_ask(Inquiry *inquiry)
{
    const Policy *policy = inquiry->policy;

    FOR_EACH (Branch, branch, inquiry->branches) {
        if (branch->status != BRANCH_ACTIVE)
            continue;
        if (policy->infer_gap)
            infer_gaps(inquiry, branch);
        FOR_EACH (const Pr, source, policy->infer_revert ? inquiry->sources : NULL)
            if (source->reverted_by && source->reverted_by->pull)
                infer_revert(inquiry, source, branch);
    }
    FOR_EACH (Pr, source, policy->infer_followup ? inquiry->sources : NULL) {
        infer_followups(inquiry, source, source->references);
        FOR_EACH (const Node, node, source->commits)
            infer_followups(inquiry, source, node->references);
    }
}
