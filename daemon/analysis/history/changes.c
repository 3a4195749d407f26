#include "analysis/history/changes.h"

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "analysis/history/statements.h"
#include "text/advisories.h"
#include "text/rules.h"

static bool is_on_another_branch(const GraphCommit *commit, const Branch *branch, bool on_its_line)
{
    for (const BranchCommit *other = commit->on_branches; other; other = other->next)
        if (other->branch != branch && (!on_its_line || branch_commit_is_on_line(other)))
            return true;
    return false;
}

/* "Merge 4.0.x up into 4.1.x" is a merge even after 4.0.x has been deleted. Other PRs landed on
 * that head, which is how it differs from a fork's branch of the same name. */
static bool brings_another_line(const BranchCommit *merge, bool has_a_lines_name)
{
    for (int position = merge->first; position < merge->position; position++) {
        const GraphCommit *commit = branch_commit_at(merge->branch, position)->commit;

        if (is_on_another_branch(commit, merge->branch, true) ||
            (has_a_lines_name && commit->landed_pull &&
             commit->landed_pull != merge->commit->landed_pull))
            return true;
    }
    return merge_extends_reach(merge);
}

static bool head_is_named_as_a_line(const History *history, const PullFact *pull)
{
    if (g_str_equal(pull->head, pull->base))
        return false;
    FOR_EACH (const Branch, branch, history->branches)
        if (g_str_equal(pull->head, branch->name) ||
            branches_are_one_family(pull->head, branch->name))
            return true;
    return false;
}

/* On the default branch, the PRs into a feature branch are part of the PR that merges it. */
static const Change *own_pull(const BranchCommit *placed)
{
    const Change *pull = placed->commit->landed_pull;

    return pull && (pull->branch || !placed->branch->is_default) ? pull : NULL;
}

static Change *change_of_commit(Arena *arena, const GraphCommit *commit, const Branch *home)
{
    const CommitFact *fact = commit->fact;

    return ARENA_NEW(arena, Change, .title = fact->subject, .title_key = fact->title_key,
                     .author = fact->author, .branch = home, .commit = commit,
                     .merged_at = commit_on(commit, home)->at, .is_merge = commit_is_merge(commit));
}

static bool has_a_decision(const History *history, const GraphCommit *commit)
{
    FOR_EACH (const DecisionFact, decision, history->snapshot->decisions)
        if (g_strcmp0(decision->change.sha, commit->fact->sha) == 0)
            return true;
    return false;
}

/* A commit that reached some branch by another way, or that someone has waived or wanted by itself,
 * must keep its own rows. One that landed a PR, was released or merged other work shows a branch
 * that was more than a topic. */
static bool is_only_part_of(const History *history, const BranchCommit *part,
                            const BranchCommit *merge)
{
    const GraphCommit *commit = part->commit;

    for (const BranchCommit *other = commit->on_branches; other; other = other->next)
        if (!commit_on(merge->commit, other->branch))
            return false;
    return commit_home(commit) == merge->branch && !commit->landed_pull && !commit->is_a_release &&
           part->first == part->position && !has_a_decision(history, commit);
}

/* "Merge commit from fork", "Merge the fixes for CVE-…", or "Merge branch 'pool-leak'" with no PR,
 * lands a change as a PR would. Its subject says little of the work, so it goes by that of its
 * first commit, or of the first that fixes an advisory. NULL for any other. */
static const Change *change_of_topic(Arena *arena, const History *history,
                                     const BranchCommit *merge)
{
    const Branch *branch = merge->branch;
    const CommitFact *fact = merge->commit->fact;
    const GraphCommit *first = NULL;

    if (merge->first == merge->position || !branch_commit_is_on_line(merge) ||
        commit_home(merge->commit) != branch || merge_extends_reach(merge))
        return NULL;
    if (!fact->advisories && !subject_is_from_private_fork(fact->subject) &&
        (merge->position - merge->first > MAX_TOPIC_COMMITS ||
         !merge_subject_names_a_topic(fact->subject, branch->name)))
        return NULL;
    FOR_EACH (const Branch, line, history->branches)
        if (merge_names_branch(merge->commit, line->name))
            return NULL;
    for (int position = merge->position - 1; position >= merge->first; position--) {
        const BranchCommit *part = branch_commit_at(branch, position);

        if (!is_only_part_of(history, part, merge))
            return NULL;
        if (!commit_is_merge(part->commit) &&
            (!first || part->commit->fact->advisories || !first->fact->advisories))
            first = part->commit;
    }
    if (!first)
        return NULL;

    Change *change = change_of_commit(arena, first, branch);
    change->commit = merge->commit;
    return change;
}

/* A commit belongs to its own PR, or else to the nearest merge of a PR that brought it. A PR that
 * merges 1.4.x into 1.5.x does not own the work of 1.4.x, and if it has none of its own, it is a
 * merge. The result is indexed by position. */
static const Change **find_owners(Arena *arena, const History *history, const Branch *branch)
{
    const Change **owners = g_new0(const Change *, array_length(branch->commits) + 1);

    FOR_EACH (const BranchCommit, merge, branch->commits) {
        const Change *pull = owners[merge->position] = own_pull(merge);
        const Change *topic = pull ? NULL : change_of_topic(arena, history, merge);

        for (int position = merge->first; topic && position <= merge->position; position++)
            owners[position] = topic;
        if (!pull || !commit_is_merge(merge->commit))
            continue;

        const bool has_a_lines_name = head_is_named_as_a_line(history, pull->pull);
        const bool merges_a_line = brings_another_line(merge, has_a_lines_name);
        bool has_own_work = false;
        for (int position = merge->first; position < merge->position; position++) {
            const GraphCommit *commit = branch_commit_at(branch, position)->commit;
            const bool was_made_elsewhere =
                has_a_lines_name ||
                (is_on_another_branch(commit, branch, false) && commit_home(commit) != branch);

            if (owners[position] || (merges_a_line && was_made_elsewhere))
                continue;
            owners[position] = pull;
            has_own_work |= !commit_is_merge(commit);
        }
        if (pull->branch == branch && merges_a_line)
            ((Change *)pull)->is_merge = !has_own_work;
    }
    return owners;
}

/* Each commit belongs to one change: what it is part of on the branch where it was made. */
static void assign_commits(Arena *arena, const Branch *branch, const Change *const *owners)
{
    FOR_EACH (const BranchCommit, placed, branch->commits) {
        GraphCommit *commit = (GraphCommit *)placed->commit;
        const Change *owner = owners[placed->position];

        if (commit_home(commit) == branch)
            commit->change = owner ? owner : change_of_commit(arena, commit, branch);
    }
}

static BranchChange *place_change(Arena *arena, const Change *change, const Branch *branch,
                                  ChangeState state)
{
    BranchChange *placed =
        ARENA_NEW(arena, BranchChange, .change = change, .branch = branch, .state = state,
                  .next = change->on_branches, .at = change->pull ? change->pull->created_at : 0);

    ((Change *)change)->on_branches = placed;
    if (branch)
        arena_append(arena, &((Branch *)branch)->changes, placed);
    return placed;
}

/* A PR that was pushed, reverted and pushed again consists of its last landing. */
static bool starts_again(const BranchChange *placed, const BranchCommit *next)
{
    const PullFact *pull = placed->change->pull;

    return placed->last && pull && pull->state != PULL_MERGED && placed->branch->is_default &&
           placed->last->position != next->position - 1;
}

/* The default branch's changes stay its own on a release branch, and the other way round. */
static void place_landed_changes(Arena *arena, const History *history, const Branch *branch,
                                 const Change *const *owners)
{
    FOR_EACH (BranchCommit, commit, branch->commits) {
        const Change *owner = owners[commit->position];
        Change *change = (Change *)(owner ? owner : commit->commit->change);
        if (change_is_on_default(change) != branch->is_default ||
            (!branch->is_default && commit->at < history->snapshot->read_since))
            continue;

        BranchChange *placed = (BranchChange *)change_on(change, branch);
        if (!placed)
            placed = place_change(arena, change, branch, CHANGE_LANDED);
        if (starts_again(placed, commit))
            g_ptr_array_set_size(placed->commits, 0);
        arena_append(arena, &placed->commits, commit->commit);
        placed->last = commit;
        placed->at = commit->at;
        commit->change = placed;
        if (change->branch == branch)
            change->commits = placed->commits;
    }
}

/* Someone opens a PR from `main` to 1.4.x by mistake, or from a topic branch that began on `main`.
 * A squash of such a PR is a change like any other, since only its lines come. */
static bool would_merge_a_line(const History *history, const Change *pull)
{
    const Branch *base = history_branch(history, pull->pull->base);
    const GraphCommit *head = pull->head;
    const LookupFact *listed = history_pull_answer(history, pull, NEED_PULL_COMMITS);

    if (head && is_on_another_branch(head, base, true) && !commit_on(head, base))
        return true;
    if (!listed)
        return false;
    FOR_EACH (const PullCommitFact, own, listed->commits) {
        const GraphCommit *commit = history_commit(history, own->sha);

        if (commit && commit->on_default_line && !base->is_default && commit->step > base->reach)
            return true;
    }
    return false;
}

static void place_unlanded_pull(Arena *arena, History *history, Change *pull)
{
    const PullFact *fact = pull->pull;
    const Snapshot *snapshot = history->snapshot;
    const Branch *base = history_branch(history, fact->base);

    if (!base || change_is_on_default(pull) || change_on(pull, base) ||
        commit_on(pull->commit, base) ||
        (fact->state != PULL_OPEN && (base->is_default || fact->closed_at < snapshot->read_since)))
        return;

    const bool is_arriving =
        fact->state == PULL_MERGED && !pull->commit && snapshot->now < fact->merged_at + MERGE_LAG;
    if (is_arriving)
        history_changes_at(history, fact->merged_at + MERGE_LAG);
    pull->is_merge = would_merge_a_line(history, pull);
    place_change(arena, pull, base,
                 fact->state == PULL_OPEN || is_arriving ? CHANGE_OPEN : CHANGE_ABANDONED);
}

/* A PR from `main` that only fast-forwarded 1.4.x has a commit of `main` for its own. */
static bool only_fast_forwarded(const History *history, const Change *pull)
{
    return change_is_on_default(pull) &&
           g_str_equal(pull->pull->head, history->default_branch->name) &&
           !g_str_equal(pull->pull->base, pull->pull->head) &&
           g_strcmp0(pull->pull->merge_sha, pull->pull->head_sha) == 0;
}

static int compare_placed(const void *a, const void *b)
{
    return branch_change_compare(*(BranchChange *const *)a, *(BranchChange *const *)b);
}

static int compare_merge_order(const void *a, const void *b)
{
    const Change *left = *(Change *const *)a, *right = *(Change *const *)b;

    if (left->merged_at != right->merged_at)
        return left->merged_at < right->merged_at ? -1 : 1;

    const BranchCommit *first = commit_on(left->commit, left->branch);
    const BranchCommit *second = commit_on(right->commit, right->branch);
    const int by_position = (first ? first->position : 0) - (second ? second->position : 0);
    return by_position ? by_position : change_key(left).pr - change_key(right).pr;
}

/* The PR that merged its base into another branch. */
static const Change *find_next_in_stack(GHashTable *by_head, const Change *pull)
{
    const Change *first = NULL;

    FOR_EACH (const Change, other, g_hash_table_lookup(by_head, pull->pull->base))
        if (other->pull->merged_at >= pull->pull->merged_at && other != pull &&
            (!first || other->pull->merged_at < first->pull->merged_at))
            first = other;
    return first;
}

/* What brought the work of a PR into an untracked branch to the default branch, or NULL. */
static const Change *find_carrier(GHashTable *by_head, const Change *pull)
{
    for (int depth = 0; pull && depth < MAX_STACK_DEPTH; depth++) {
        if (pull->branch)
            return !pull->branch->is_default ? NULL : pull->carrier ? pull->carrier : pull;
        if (pull->commit && pull->commit->step)
            return pull->commit->change;
        pull = find_next_in_stack(by_head, pull);
    }
    return NULL;
}

/* #10 is merged into a feature branch, which #11 then brings to `main`. It is a part of #11, unless
 * something asks for it alone. */
static void land_stacked_pulls(Arena *arena, History *history)
{
    g_autoptr(GPtrArray) stacked = g_ptr_array_new();

    FOR_EACH (Change, pull, history->pulls)
        if (!pull->branch && pull->pull->state == PULL_MERGED &&
            !history_branch(history, pull->pull->base))
            g_ptr_array_add(stacked, pull);
    if (!stacked->len)
        return;

    g_autoptr(Arena) scratch = arena_new();
    const Statements all = statements_on_pulls(scratch, history);
    GHashTable *by_head = arena_table(scratch, g_str_hash, g_str_equal);
    FOR_EACH (const Change, pull, stacked)
        g_hash_table_insert(by_head, (void *)pull->pull->base, NULL);
    FOR_EACH (const Change, pull, history->pulls) {
        GPtrArray *carriers = NULL;

        if (g_hash_table_lookup_extended(by_head, pull->pull->head, NULL, (void **)&carriers)) {
            arena_append(scratch, &carriers, pull);
            g_hash_table_insert(by_head, (void *)pull->pull->head, carriers);
        }
    }
    FOR_EACH (Change, pull, stacked) {
        Change *carrier =
            statements_ask_for(&all, pull) ? (Change *)find_carrier(by_head, pull) : NULL;

        if (!carrier)
            continue;
        pull->branch = history->default_branch;
        pull->merged_at = carrier->merged_at;
        pull->carrier = carrier;
        arena_append(arena, &carrier->stacked, pull);
    }
}

static void list_sources_and_backports(Arena *arena, History *history)
{
    FOR_EACH (const Change, pull, history->pulls)
        if (change_is_on_default(pull) && !pull->is_merge)
            arena_append(arena, &history->sources, pull);
    FOR_EACH (const Branch, branch, history->branches) {
        if (branch->changes)
            g_ptr_array_sort(branch->changes, compare_placed);
        FOR_EACH (const BranchChange, placed, branch->changes)
            if (!placed->change->is_merge && !branch->is_default)
                arena_append(arena, &history->backports, placed);
            else if (!placed->change->is_merge && !placed->change->pull)
                arena_append(arena, &history->sources, placed->change);
    }
    if (history->sources)
        g_ptr_array_sort(history->sources, compare_merge_order);
}

void changes_find(Arena *arena, History *history)
{
    g_autoptr(GPtrArray) owners = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (const Branch, branch, history->branches) {
        g_ptr_array_add(owners, (void *)find_owners(arena, history, branch));
        assign_commits(arena, branch, array_last(owners));
    }
    FOR_EACH (const Branch, branch, history->branches)
        place_landed_changes(arena, history, branch, array_at(owners, (guint)branch->rank));
    FOR_EACH (Change, pull, history->pulls) {
        pull->is_merge |= only_fast_forwarded(history, pull);
        place_unlanded_pull(arena, history, pull);
    }
    land_stacked_pulls(arena, history);
    list_sources_and_backports(arena, history);
}

void changes_add_step_of_chain(Arena *arena, History *history, const Change *pull)
{
    arena_append(arena, &history->backports, place_change(arena, pull, NULL, CHANGE_ABANDONED));
}
