#include "judge/branches.h"

#include <string.h>

#include "judge/graph.h"
#include "link/rules.h"

/* The first step back, where nothing tells how far away a cut is. Each further one doubles. */
#define SEARCH_STEP (30 * DAY)

static int compare_newest_first(const void *a, const void *b)
{
    const Branch *left = *(Branch *const *)a, *right = *(Branch *const *)b;

    if (!left->version.n_parts != !right->version.n_parts)
        return left->version.n_parts ? -1 : 1;

    const int by_version = version_compare(&right->version, &left->version);
    return by_version ? by_version : strcmp(left->name, right->name);
}

void branches_find(Inquiry *inquiry)
{
    const Dossier *dossier = inquiry->dossier;

    for (guint i = 0; i < dossier->branches->len; i++) {
        const Ref *ref = &g_array_index(dossier->branches, Ref, i);
        const BranchRule *rule = rule_for_branch(inquiry->policy, ref->name);

        if (rule && g_strcmp0(ref->name, dossier->default_branch) != 0)
            inquiry_append(inquiry, &inquiry->branches,
                           INQUIRY_NEW(inquiry, Branch, .name = ref->name, .head_sha = ref->sha,
                                       .version = version_of_branch(ref->name), .rule = rule,
                                       .head = inquiry_node(inquiry, ref->sha)));
    }
    if (inquiry->branches)
        g_ptr_array_sort(inquiry->branches, compare_newest_first);
    FOR_EACH (Branch, branch, inquiry->branches)
        graph_trace_branch(inquiry, branch);
}

void branches_retire(Inquiry *inquiry)
{
    FOR_EACH (Branch, branch, inquiry->branches) {
        const bool is_highest = branch_index == 0 && branch->version.n_parts;
        if (is_highest || rule_is_exact(branch->rule) || !branch->head)
            continue;

        const Timestamp retires_at = MAX(branch->head->fact->committed_at, branch->requested_at) +
                                     inquiry->policy->retire_after;
        if (retires_at <= inquiry->now)
            branch->status = BRANCH_RETIRED;
        else
            inquiry_judge_again_at(inquiry, retires_at);
    }
}

static bool line_reaches_root(const Node *node)
{
    while (node && node->n_parents)
        node = node_first_parent(node);
    return node != NULL;
}

/* For a branch whose line does not meet the trunk's in what was read. Returns 0 if reading further
 * back would not help, or if it is too early to say. */
static Timestamp guess_cut_date(Inquiry *inquiry, Branch *branch)
{
    const LookupFact *base = inquiry_lookup(inquiry, NEED_MERGE_BASE, branch->name, OR_FETCH);

    if (!base || !base->answer)
        return 0;
    if (!inquiry->horizon || base->answer_at < inquiry->horizon) {
        branch->cut_sha = base->answer;
        branch->cut_at = base->answer_at;
        return base->answer_at;
    }
    /* One branch was merged into the other, so their last common commit is not the cut. */
    if (line_reaches_root(branch->head) || inquiry->horizon <= 1)
        return 0;
    return MAX(1, inquiry->horizon - MAX(SEARCH_STEP, inquiry->now - inquiry->horizon));
}

void branches_set_horizon(Inquiry *inquiry)
{
    /* A request for a quiet branch keeps it active, so those of that period must be seen. */
    const Timestamp recent = MAX(1, inquiry->now - inquiry->policy->retire_after);
    Timestamp horizon = inquiry->branches ? inquiry->now : recent;

    FOR_EACH (Branch, branch, inquiry->branches) {
        Timestamp cut_at = branch->cut_at;

        if (branch->status == BRANCH_RETIRED)
            cut_at = 0;
        else if (!branch->cut_step)
            cut_at = guess_cut_date(inquiry, branch);
        if (cut_at || !inquiry_is_waiting(inquiry))
            horizon = MIN(horizon, cut_at ? cut_at : recent);
    }
    if (inquiry->policy->since)
        horizon = inquiry->policy->since;
    else if (inquiry_is_waiting(inquiry))
        return;
    if (!inquiry->horizon || horizon < inquiry->horizon)
        inquiry->next_horizon = horizon;
}
