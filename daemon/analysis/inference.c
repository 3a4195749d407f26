#include "analysis/inference.h"

#include <string.h>

#include "analysis/carriers.h"
#include "analysis/changes.h"
#include "analysis/graph.h"
#include "analysis/requests.h"
#include "analysis/targets.h"

static bool keeps_inherited(const Inquiry *inquiry, const Branch *branch, const Pr *source)
{
    const Standing *there = pr_standing(source, branch);

    return graph_inherits(inquiry, branch, source) && !(there && there->reverted_by);
}

static bool branch_has(const Inquiry *inquiry, const Branch *branch, const Pr *source)
{
    return carriers_first_landed(pr_standing(source, branch)) ||
           keeps_inherited(inquiry, branch, source);
}

static void infer(Inquiry *inquiry, Pr *source, Branch *branch, Want want)
{
    if (!pr_is_in_scope(inquiry, source) || keeps_inherited(inquiry, branch, source))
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

/* A revert cannot be applied where there is nothing to take out. */
static bool reverts_only_absent(const Inquiry *inquiry, const Branch *branch, const Pr *source)
{
    FOR_EACH (const Pr, reverted, source->reverts)
        if (branch_has(inquiry, branch, reverted))
            return false;
    return source->reverts != NULL;
}

static void infer_gaps(Inquiry *inquiry, Branch *branch)
{
    FOR_EACH (const Branch, older, inquiry->branches)
        FOR_EACH (const Standing, there, is_newer_line(branch, older) ? older->standings : NULL) {
            const Link *link = carriers_first_landed(there);

            if (link && !branch_has(inquiry, branch, there->pull) &&
                !reverts_only_absent(inquiry, branch, there->pull))
                infer(inquiry, there->pull, branch,
                      (Want){WANTED_BY_GAP, link->change->at,
                             inquiry_printf(inquiry, "it reached the older %s in %s", older->name,
                                            change_name(inquiry, link->change))});
        }
}

static void infer_followup(Inquiry *inquiry, Pr *source, const Pr *first, ReferenceKind kind)
{
    if (first == source || first->merged_at > source->merged_at || first->reverted_by)
        return;
    FOR_EACH (const Standing, there, first->standings) {
        const Link *link = carriers_first_landed(there);

        if (link && there->branch->status == BRANCH_ACTIVE)
            infer(inquiry, source, there->branch,
                  (Want){WANTED_BY_FOLLOWUP, link->change->at,
                         inquiry_printf(inquiry, "%s #%d, which reached %s in %s",
                                        kind == REFERENCE_FIXES ? "fixes" : "follows up on",
                                        first->number, there->branch->name,
                                        change_name(inquiry, link->change))});
    }
}

static void infer_followups(Inquiry *inquiry, Pr *source, const GPtrArray *references)
{
    FOR_EACH (const Reference, reference, references) {
        if (reference->kind != REFERENCE_FIXES && reference->kind != REFERENCE_FOLLOWUP)
            continue;

        const Target target = target_of(inquiry, reference, IF_KNOWN);
        const Change *backport =
            target.pull ? array_at(target.pull->changes, 0) : target_change(&target);
        if (target.pull)
            infer_followup(inquiry, source, target.pull, reference->kind);
        /* Whoever bisects a release branch finds the backport, and names that. */
        FOR_EACH (const Link, link, backport ? backport->links : NULL)
            if (link->status == LINK_LANDED)
                infer_followup(inquiry, source, link->source, reference->kind);
    }
}

static void infer_revert(Inquiry *inquiry, Pr *revert, const Pr *reverted, Branch *branch)
{
    const Link *link = carriers_first_landed(pr_standing(reverted, branch));

    if (link)
        infer(
            inquiry, revert, branch,
            (Want){WANTED_BY_REVERT, link->change->at,
                   inquiry_printf(inquiry, "reverts #%d, which reached %s in %s", reverted->number,
                                  branch->name, change_name(inquiry, link->change))});
    else if (branch_has(inquiry, branch, reverted))
        infer(inquiry, revert, branch,
              (Want){WANTED_BY_REVERT, 0,
                     inquiry_printf(inquiry, "reverts #%d, which %s inherited", reverted->number,
                                    branch->name)});
}

/* A PR may be reverted in several parts, and a branch needs them all. */
static void infer_reverts(Inquiry *inquiry, Branch *branch)
{
    FOR_EACH (const Pr, source, inquiry->sources)
        FOR_EACH (const Reversal, reversal, source->reverted_by ? source->reversals : NULL)
            if (reversal->pull && !reversal->is_put_back)
                infer_revert(inquiry, reversal->pull, source, branch);
}

void inference_ask(Inquiry *inquiry)
{
    const Policy *policy = inquiry->policy;

    FOR_EACH (Branch, branch, inquiry->branches) {
        if (branch->status != BRANCH_ACTIVE)
            continue;
        if (policy->infer_gap)
            infer_gaps(inquiry, branch);
        if (policy->infer_revert)
            infer_reverts(inquiry, branch);
    }
    FOR_EACH (Pr, source, policy->infer_followup ? inquiry->sources : NULL) {
        infer_followups(inquiry, source, source->references);
        FOR_EACH (const Node, node, source->commits)
            infer_followups(inquiry, source, node->references);
    }
}
