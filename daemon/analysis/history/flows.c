#include "analysis/history/flows.h"

#include "analysis/history/build.h"
#include "analysis/history/graph.h"

static void add_merge_up(Arena *arena, const Branch *lower, const BranchCommit *merge,
                         GHashTable *seen)
{
    if (lower && lower->rank > merge->branch->rank && g_hash_table_add(seen, (void *)lower))
        arena_append(arena, &((Branch *)lower)->merges_up,
                     ARENA_NEW(arena, MergeUp, merge->branch, merge->at));
}

/* The graph tells which lines a merge brought. Once a branch has been cut again, as `stable` is
 * with each release, only the subject does. */
static void note_merge(Arena *arena, const History *history, const BranchCommit *merge)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    if (merge_extends_reach(merge))
        add_merge_up(arena, history->default_branch, merge, seen);
    for (int position = merge->first; position <= merge->position; position++) {
        const GraphCommit *commit = branch_commit_at(merge->branch, position)->commit;
        const Branch *home = commit_home(commit);

        if (branch_commit_is_on_line(commit_on(commit, home)))
            add_merge_up(arena, home, merge, seen);
    }
    FOR_EACH (const Branch, lower, history->release_branches)
        if (merge_names_branch(merge->commit, lower->name))
            add_merge_up(arena, lower, merge, seen);
}

void merges_up_find(Arena *arena, History *history)
{
    for (guint i = history->branches->len; i > 0; i--) {
        const Branch *upper = array_at(history->branches, i - 1);

        FOR_EACH (const BranchCommit, placed, upper->commits)
            /* 1.5.x is cut from 1.4.x. The merges that it starts with were not made into it. */
            if (branch_commit_is_on_line(placed) && commit_is_merge(placed->commit) &&
                commit_home(placed->commit) == upper)
                note_merge(arena, history, placed);
    }
}

static gboolean is_merged_before(const void *element, const void *key)
{
    const MergeUp *merge = *(const MergeUp *const *)element, *bound = key;

    return merge->into == bound->into ? merge->at <= bound->at
                                      : merge->into->rank > bound->into->rank;
}

static guint count_merges_before(const Branch *branch, MergeUp bound)
{
    return array_partition(branch->merges_up->pdata, branch->merges_up->len, sizeof(void *), &bound,
                           is_merged_before);
}

const Branch *branch_flows_into(const History *history, const Branch *branch, Timestamp moment)
{
    if (!branch->merges_up || history->policy->forward == FORWARD_NEVER)
        return NULL;
    for (int rank = branch->rank - 1; rank >= 0; rank--) {
        const Branch *upper = history->branches->pdata[rank];
        const guint first = count_merges_before(branch, (MergeUp){upper, 0});
        const guint end = count_merges_before(branch, (MergeUp){upper, moment});
        const MergeUp *last = array_at(branch->merges_up, end - 1);

        if (end - first >= FLOW_MERGES && last->at >= moment - FLOW_WINDOW)
            return upper;
    }
    return NULL;
}
