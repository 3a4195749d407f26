#include "analysis/history/branches.h"

#include <string.h>

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "analysis/history/written_requests.h"
#include "text/rules.h"

static const BranchRule BY_CONVENTION = {.name = "*"};

/* Above every release branch: a default branch with no version, and then `stable` and its like. */
static int tier_of(const Branch *branch)
{
    if (branch->version.n_parts)
        return 2;
    if (branch->is_default)
        return 0;
    return branch_may_be_line(branch->name) ? 1 : 3;
}

static int compare_highest_first(const void *a, const void *b)
{
    const Branch *left = *(Branch *const *)a, *right = *(Branch *const *)b;
    const int by_tier = tier_of(left) - tier_of(right);
    const int by_version = by_tier ? by_tier : version_compare(&right->version, &left->version);
    /* Code names give no order, but the line that was cut later is the newer. */
    const int by_cut = left->version.n_parts ? 0 : right->cut_step - left->cut_step;

    return by_version ? by_version : by_cut ? by_cut : strcmp(left->name, right->name);
}

static Branch *add_branch(Arena *arena, History *history, const Ref *ref, const BranchRule *rule,
                          const char *because)
{
    Branch *branch = ARENA_NEW(
        arena, Branch, .name = ref->name, .head_sha = ref->sha,
        .version = version_of_branch(ref->name), .rule = rule, .tracked_because = because,
        .head = history_commit(history, ref->sha), .is_default = !history->default_branch);

    arena_append(arena, &history->branches, branch);
    if (branch->is_default)
        history->default_branch = branch;
    else
        arena_append(arena, &history->release_branches, branch);
    graph_trace(arena, branch);
    return branch;
}

/* A repository with no commit has a default branch in name alone. */
static void add_default_branch(Arena *arena, History *history)
{
    const Ref unborn = {.name = (char *)history->snapshot->default_branch};
    const Ref *found = &unborn;

    FOR_EACH (const Ref, ref, history->snapshot->branches)
        if (g_str_equal(ref->name, unborn.name))
            found = ref;
    add_branch(arena, history, found, &BY_CONVENTION, "default branch");
}

/* After a release `stable` may be cut again, and then only the merges' subjects tell. */
static bool was_merged_into_default(const History *history, const Ref *ref)
{
    const GraphCommit *commit = history_commit(history, ref->sha);

    while (commit && !commit->step)
        commit = commit_first_parent(commit);
    if (commit && !commit->on_default_line)
        return true;
    FOR_EACH (const BranchCommit, placed, history->default_branch->commits)
        if (merge_names_branch(placed->commit, ref->name))
            return true;
    return false;
}

/* A branch that is a PR's head is on its way to another, whatever is merged into it first. */
static GHashTable *find_bases_of_backports(const History *history)
{
    GHashTable *bases = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (const ReferenceFact, fact, history->snapshot->references) {
        const bool is_claim = fact->reference.kind == REFERENCE_BACKPORT &&
                              !fact->reference.tentative && !fact->from_sha;
        const Change *pull = is_claim ? history_pull(history, fact->from_pr) : NULL;

        if (pull && pull->pull->state != PULL_CLOSED)
            g_hash_table_add(bases, (void *)pull->pull->base);
    }
    FOR_EACH (const PullFact, pull, history->snapshot->pulls)
        if (!g_str_equal(pull->base, history->default_branch->name) &&
            !g_str_equal(pull->base, pull->head))
            g_hash_table_remove(bases, pull->head);
    return bases;
}

static const Branch *find_relative(const GPtrArray *branches, const char *name)
{
    FOR_EACH (const Branch, branch, branches)
        if (branches_are_one_family(branch->name, name))
            return branch;
    return NULL;
}

static void add_branches_in_use(Arena *arena, History *history)
{
    g_autoptr(GHashTable) requested = written_requests_untracked_branches(history);
    g_autoptr(GHashTable) bases = find_bases_of_backports(history);
    g_autoptr(GPtrArray) found = g_ptr_array_new(), rest = g_ptr_array_new();

    FOR_EACH (const Ref, ref, history->snapshot->branches) {
        const char *because = NULL;
        if (history_branch(history, ref->name) || branch_is_staging(ref->name))
            continue;

        if (branch_is_named_for(ref->name, history->snapshot->name))
            because = "usual name";
        else if (g_hash_table_contains(requested, ref->name))
            because = "named by a request";
        else if (g_hash_table_contains(bases, ref->name))
            because = "backports go to it";
        else if (branch_may_be_line(ref->name) && was_merged_into_default(history, ref))
            because = "merged into the default branch";
        if (because)
            g_ptr_array_add(found, add_branch(arena, history, ref, &BY_CONVENTION, because));
        else
            g_ptr_array_add(rest, (void *)ref);
    }
    FOR_EACH (const Ref, ref, rest) {
        const Branch *relative = find_relative(found, ref->name);

        if (relative)
            add_branch(arena, history, ref, &BY_CONVENTION,
                       arena_printf(arena, "named like %s", relative->name));
    }
}

void branches_find(Arena *arena, History *history)
{
    const bool is_configured = array_length(history->policy->rules) > 0;

    add_default_branch(arena, history);
    FOR_EACH (const Ref, ref, history->snapshot->branches) {
        const BranchRule *rule = rule_for_branch(history->policy, ref->name);

        if (rule && !g_str_equal(ref->name, history->default_branch->name))
            add_branch(arena, history, ref, rule, is_configured ? rule->name : "usual name");
    }
    if (!is_configured)
        add_branches_in_use(arena, history);

    g_ptr_array_sort(history->branches, compare_highest_first);
    if (history->release_branches)
        g_ptr_array_sort(history->release_branches, compare_highest_first);
    for (guint i = 0; i < history->branches->len; i++)
        ((Branch *)array_at(history->branches, i))->rank = (int)i;
}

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

void branches_find_merges_up(Arena *arena, History *history)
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

static Timestamp last_request_for(const History *history, const Branch *branch)
{
    Timestamp latest = 0;

    FOR_EACH (const WrittenRequest, written, history->written_requests) {
        const Change *change = written->change;

        if (written->branch == branch && !written->skips && !written->request.is_candidate &&
            !branch_inherits(branch, change))
            latest =
                MAX(latest, written->request.at ? written->request.at : change->pull->created_at);
    }
    return latest;
}

static bool is_highest_line(const History *history, const Branch *branch)
{
    FOR_EACH (const Branch, other, history->release_branches)
        if (other->version.n_parts)
            return other == branch;
    return false;
}

static void retire_if_quiet(History *history, Branch *branch)
{
    if (is_highest_line(history, branch) || rule_is_exact(branch->rule) || !branch->head)
        return;

    const Timestamp retires_at =
        MAX(branch->head->fact->committed_at, last_request_for(history, branch)) +
        history->policy->retire_after;
    if (retires_at <= history->snapshot->now)
        branch->status = BRANCH_RETIRED;
    else
        history_changes_at(history, retires_at);
}

static bool was_released(const Branch *branch, bool under_its_own_name)
{
    FOR_EACH (const Release, release, branch->releases)
        if (release->is_final &&
            (!under_its_own_name || (release->version.n_parts == branch->version.n_parts &&
                                     version_is_on_line(&release->version, &branch->version))))
            return true;
    return false;
}

/* release/1.4.2, once v1.4.2 is tagged. Unless it has gone on, as release-1.4.0 does to v1.4.1. */
static bool is_spent(const Branch *branch)
{
    const Release *last = array_last(branch->releases);

    if (branch->version.n_parts < 3 || !was_released(branch, true) ||
        !version_is_on_line(&last->version, &branch->version))
        return false;
    FOR_EACH (const BranchChange, placed, branch->changes)
        if (placed->last && !placed->last->tag && !placed->change->is_merge &&
            !change_is_chore(placed->change))
            return false;
    return true;
}

static LineEnd find_end(const History *history, const Branch *branch)
{
    const Branch *next = NULL;

    FOR_EACH (const Branch, other, history->release_branches)
        if (branch_is_newer_line(other, branch))
            next = other;
    if (is_spent(branch))
        return LINE_IS_SPENT;
    if (!next || !branch->head || !was_released(branch, false) ||
        branch->head->fact->committed_at > next->cut_at)
        return LINE_GOES_ON;
    return was_released(next, false) ? LINE_IS_SUPERSEDED : LINE_IS_QUIET;
}

/* For a branch whose line does not meet the default branch's in what was read. Returns 0 if
 * reading further back would not help. */
static Timestamp guess_cut_date(const History *history, Branch *branch, const LookupFact *base)
{
    const Timestamp read_since = history->snapshot->read_since;

    if (!base->answer)
        return 0;
    if (!read_since || base->answer_at < read_since) {
        branch->cut_sha = base->answer;
        branch->cut_at = base->answer_at;
        return base->answer_at;
    }
    /* One branch was merged into the other, so their last common commit is not the cut. */
    if ((branch->head && !line_breaks_off_at(branch->head)) || read_since <= 1)
        return 0;
    return MAX(1, read_since - MAX(CUT_SEARCH_STEP, history->snapshot->now - read_since));
}

/* It only moves back, so that nothing stored falls out of sight. */
static void set_read_since(History *history)
{
    /* A request for a quiet branch keeps it active, so those of that period must be seen. */
    const Timestamp recent = MAX(1, history->snapshot->now - history->policy->retire_after);
    Timestamp since = history->release_branches ? history->snapshot->now : recent;
    bool knows_every_cut = true;

    FOR_EACH (Branch, branch, history->release_branches) {
        const LookupFact *base = history_answer(history, need_of_merge_base(branch));
        Timestamp cut_at = branch->status == BRANCH_ACTIVE ? branch->cut_at : 0;

        if (branch->status == BRANCH_ACTIVE && !branch->cut_step) {
            knows_every_cut &= base != NULL;
            cut_at = base ? guess_cut_date(history, branch, base) : 0;
        }
        since = MIN(since, cut_at ? cut_at : recent);
    }
    if (history->policy->since)
        since = history->policy->since;
    else if (!knows_every_cut)
        return;
    history->fresh_since = since;
    if (!history->read_since || since < history->read_since)
        history->read_since = since;
}

void branches_decide_activity(History *history)
{
    FOR_EACH (Branch, branch, history->release_branches)
        retire_if_quiet(history, branch);
    set_read_since(history);
    FOR_EACH (Branch, branch, history->release_branches)
        branch->end = find_end(history, branch);
}
