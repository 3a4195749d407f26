#include "analysis/fetch/plan.h"

#include "analysis/history/graph.h"
#include "analysis/history/pull_commits.h"

const GPtrArray *plan_run(Plan plan, Round *const *rounds, size_t count)
{
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) words =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);

    plan.listed = listed;
    plan.words = words;
    for (size_t i = 0; i < count && !plan.needs; i++)
        rounds[i](&plan);
    return plan.needs;
}

static void add_need(Plan *plan, Need need)
{
    if (g_hash_table_add(plan->listed, g_strdup_printf("%d %s", need.kind, need.subject)))
        arena_append(plan->arena, &plan->needs, arena_copy(plan->arena, &need, sizeof need));
}

void plan_ask(Plan *plan, Need need)
{
    if (!history_answer(plan->history, need))
        add_need(plan, need);
}

void plan_ask_if_outdated(Plan *plan, Need need)
{
    const LookupFact *answer = history_answer(plan->history, need);

    if (answer && answer->is_outdated && answer->files)
        add_need(plan, need);
}

void plan_ask_for_patch(Plan *plan, const Change *change)
{
    if (!change->patch && !change->patch_failed)
        plan_ask(plan, need_of_patch(plan->arena, change));
}

/* Every PR since `read_since` is stored, so a commit can only be an earlier part of the next PR up
 * the line, and only if that was rebased. One request then settles all the commits between. */
static const Change *find_pull_above(const Change *change)
{
    const BranchCommit *placed = commit_on(change->commit, change->branch);

    for (const BranchCommit *above = placed; above && branch_commit_is_on_line(above);
         above = branch_commit_at(change->branch, above->position + 1)) {
        if (above->commit->landed_pull)
            return above->commit->landed_pull;
        if (above->position - placed->position > MAX_REBASED_COMMITS)
            break;
    }
    return NULL;
}

static bool ask_for_pulls_commits(Plan *plan, const Change *pull)
{
    if (!pull || !(pull_lacks_merge_commit(pull) || pull_may_be_rebased(pull)))
        return false;

    const Need need =
        need_of_pull(plan->arena, pull, pull->commit ? NEED_PULL_COMMITS : NEED_MERGE_EVENT);
    plan_ask(plan, need);
    return !history_answer(plan->history, need);
}

/* Where the API leaves out merge commits, one may be that of a PR which merged at its time. */
static bool ask_for_merges_beside(Plan *plan, const Change *change)
{
    const GPtrArray *sources = plan->history->sources;
    const guint end = changes_count_merged_by(sources, change->merged_at + REBASE_TIME_SLACK);
    bool is_to_come = false;

    for (guint i = changes_count_merged_by(sources, change->merged_at - REBASE_TIME_SLACK); i < end;
         i++)
        if (pull_lacks_merge_commit(array_at(sources, i)))
            is_to_come |= ask_for_pulls_commits(plan, array_at(sources, i));
    return is_to_come;
}

bool plan_ask_for_commits(Plan *plan, const Change *change)
{
    if (change->pull)
        return ask_for_pulls_commits(plan, change);
    return ask_for_merges_beside(plan, change) ||
           ask_for_pulls_commits(plan, find_pull_above(change));
}

static void ask_for_pull(Plan *plan, int number)
{
    if (number && !history_pull(plan->history, number))
        plan_ask(plan, (Need){NEED_PULL, (char *)arena_printf(plan->arena, "%d", number), ""});
}

void plan_ask_who_is(Plan *plan, const Named *named)
{
    const Change *change = named->change;
    const bool is_before_what_was_read = change && !change->pull && change_is_on_default(change) &&
                                         change->merged_at < plan->history->snapshot->read_since;

    if (!named->sha)
        ask_for_pull(plan, named->reference->number);
    else if (!change || is_before_what_was_read)
        plan_ask(plan, need_of_commit(NEED_COMMIT_PULLS, named->sha));
}
