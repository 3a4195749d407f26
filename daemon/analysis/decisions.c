#include "analysis/decisions.h"

#include "analysis/changes.h"
#include "analysis/graph.h"

/* NULL once the commit has left the branch. */
static Change *find_target(Inquiry *inquiry, const Branch *branch, const char *target)
{
    const Arrival *arrival = node_arrival(inquiry_node(inquiry, target), branch);
    guint64 number;

    if (arrival)
        return arrival->change;
    if (!target || !g_ascii_string_to_unsigned(target, 10, 1, G_MAXINT, &number, NULL))
        return NULL;

    const Pr *pull = inquiry_pull(inquiry, (int)number);
    return pull ? change_on_branch(pull, branch) : NULL;
}

static void apply(Inquiry *inquiry, const DecisionFact *decision, Standing *standing)
{
    Change *change = find_target(inquiry, standing->branch, decision->target);
    const bool is_link = decision->kind == DECISION_LINK;

    standing->is_decided = true;
    if (decision->kind == DECISION_WAIVE)
        standing->waiver = decision;
    if (!change)
        return;

    /* An unlink makes its link too, so that no later step can make it anew. */
    Link *link =
        link_add(inquiry, change, standing->pull, is_link ? EVIDENCE_MANUAL : EVIDENCE_CONTENT);
    link->status = is_link ? link_plain_status(change) : LINK_REJECTED;
    link->decision = decision;
}

void decisions_apply(Inquiry *inquiry)
{
    const GArray *decisions = inquiry->snapshot->decisions;

    for (guint i = 0; i < decisions->len; i++) {
        const DecisionFact *decision = &g_array_index(decisions, DecisionFact, i);
        Branch *branch = inquiry_branch(inquiry, decision->branch);
        Pr *pull = inquiry_pull(inquiry, decision->pr);

        if (branch && pull)
            apply(inquiry, decision, inquiry_standing(inquiry, pull, branch));
    }
}
