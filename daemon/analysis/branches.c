#include "analysis/branches.h"

#include <string.h>

#include "analysis/graph.h"
#include "text/rules.h"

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
    const Snapshot *snapshot = inquiry->snapshot;

    for (guint i = 0; i < snapshot->branches->len; i++) {
        const Ref *ref = &g_array_index(snapshot->branches, Ref, i);
        const BranchRule *rule = rule_for_branch(inquiry->policy, ref->name);

        if (rule && g_strcmp0(ref->name, snapshot->default_branch) != 0)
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
    for (guint i = 0; i < array_length(inquiry->branches); i++) {
        Branch *branch = array_at(inquiry->branches, i);
        const bool is_highest = i == 0 && branch->version.n_parts;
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
    if (!inquiry->read_since || base->answer_at < inquiry->read_since) {
        branch->cut_sha = base->answer;
        branch->cut_at = base->answer_at;
        return base->answer_at;
    }
    /* One branch was merged into the other, so their last common commit is not the cut. */
    if (line_reaches_root(branch->head) || inquiry->read_since <= 1)
        return 0;
    return MAX(1, inquiry->read_since - MAX(SEARCH_STEP, inquiry->now - inquiry->read_since));
}

void branches_set_read_since(Inquiry *inquiry)
{
    /* A request for a quiet branch keeps it active, so those of that period must be seen. */
    const Timestamp recent = MAX(1, inquiry->now - inquiry->policy->retire_after);
    Timestamp read_since = inquiry->branches ? inquiry->now : recent;

    FOR_EACH (Branch, branch, inquiry->branches) {
        Timestamp cut_at = branch->cut_at;

        if (branch->status == BRANCH_RETIRED)
            cut_at = 0;
        else if (!branch->cut_step)
            cut_at = guess_cut_date(inquiry, branch);
        if (cut_at || !inquiry_is_waiting(inquiry))
            read_since = MIN(read_since, cut_at ? cut_at : recent);
    }
    if (inquiry->policy->since)
        read_since = inquiry->policy->since;
    else if (inquiry_is_waiting(inquiry))
        return;
    if (!inquiry->read_since || read_since < inquiry->read_since)
        inquiry->next_read_since = read_since;
}
