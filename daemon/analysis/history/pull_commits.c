#include "analysis/history/pull_commits.h"

#include <string.h>

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"

static const Branch *base_of(const History *history, const Change *pull)
{
    const Branch *branch = history_branch(history, pull->pull->base);

    /* The default branch may have had another name then. */
    return branch ? branch : history->default_branch;
}

static void set_commit(Change *pull, const GraphCommit *commit)
{
    pull->commit = commit;
    if (commit && !commit->landed_pull)
        ((GraphCommit *)commit)->landed_pull = pull;
}

/* The last "(#N)" of a subject is the one that GitHub added. */
static int number_borne_by(const GraphCommit *commit)
{
    const char *last = strrchr(commit->fact->subject, '#');

    for (const CommitReference *said = commit->references; last && said; said = said->next)
        if (said->fact->reference.form == FORM_SUFFIX &&
            said->fact->reference.number == g_ascii_strtoll(last + 1, NULL, 10))
            return said->fact->reference.number;
    return 0;
}

static bool is_squash_of_a_sibling(const History *history, const GraphCommit *commit,
                                   const Change *pull)
{
    const Change *other = history_pull(history, number_borne_by(commit));

    return other && other != pull && !commit_is_merge(commit) &&
           g_strcmp0(other->pull->merge_sha, pull->pull->merge_sha) == 0;
}

/* Where one push lands several PRs, GitHub may name its last commit for each. A PR's own is the one
 * that brought its head to the line, or the squash with its number. */
static const GraphCommit *find_own_commit(const History *history, const Change *pull)
{
    const GraphCommit *named = history_commit(history, pull->pull->merge_sha), *squash = named;
    const Branch *branch = named ? commit_home(named) : NULL;
    const BranchCommit *last = commit_on(named, branch);
    const BranchCommit *head = commit_on(pull->head, branch);

    if (head && branch_commit_is_on_line(last) && head->position < last->position)
        return head->merge->commit;
    while (squash && is_squash_of_a_sibling(history, squash, pull))
        squash = commit_first_parent(squash);
    return squash && number_borne_by(squash) == pull->pull->number ? squash : named;
}

/* Whether GitHub names a commit that the base no longer has. A push that only fast-forwards the
 * base keeps its commits' dates, so those may lie before what was read. */
static bool has_lost_its_commit(const History *history, const Change *pull)
{
    const PullFact *fact = pull->pull;

    if (!fact->merge_sha || !history_branch(history, fact->base) ||
        fact->merged_at < history->snapshot->read_since)
        return false;
    if (pull->commit)
        return !pull->commit->on_branches;
    return history->snapshot->read_since && !g_str_equal(fact->merge_sha, fact->head_sha);
}

/* #10 is closed as a maintainer pushes a commit that closes it, ends in its number, or names it and
 * has its title. */
static bool stands_for_closed(const GraphCommit *commit, const Reference *reference,
                              const Change *pull)
{
    if (pull->pull->state != PULL_CLOSED ||
        ABS(pull->pull->closed_at - commit->fact->committed_at) > PUSH_TIME_SLACK)
        return false;
    if (number_borne_by(commit))
        return number_borne_by(commit) == pull->pull->number;
    return reference->kind == REFERENCE_FIXES ||
           (reference->kind == REFERENCE_MENTION && *pull->title_key &&
            g_str_equal(pull->title_key, commit->fact->title_key));
}

/* It went into a feature branch, which may have been squashed or rebased since. */
static bool is_on_no_branch(const History *history, const Change *pull)
{
    return pull->pull->state == PULL_MERGED && !history_branch(history, pull->pull->base) &&
           !(pull->commit && pull->commit->on_branches);
}

/* Ties a commit to the PR that its message names, where GitHub does not: the PR was landed by a
 * push, the API left out its merge commit, or the branch was rewritten. Commits come oldest first,
 * so the last one of a push stays. */
static void land_by_message(const History *history, const BranchCommit *placed)
{
    const GraphCommit *commit = placed->commit;

    if (commit->landed_pull || (placed->branch->is_default && !commit->on_default_line))
        return;
    for (const CommitReference *said = commit->references; said; said = said->next) {
        const Reference *reference = &said->fact->reference;
        Change *pull = (Change *)history_pull(history, reference->number);
        if (!pull || base_of(history, pull) != placed->branch)
            continue;

        const bool was_pushed = pull->pull->state != PULL_MERGED;
        const bool is_unplaced = pull_lacks_merge_commit(pull) || is_on_no_branch(history, pull) ||
                                 (placed->branch->is_default && has_lost_its_commit(history, pull));
        if (stands_for_closed(commit, reference, pull) || reference->form == FORM_LANDING
                ? was_pushed || is_unplaced
                : is_unplaced && number_borne_by(commit) == pull->pull->number) {
            set_commit(pull, commit);
            if (was_pushed)
                pull->merged_at = commit->fact->committed_at;
        }
    }
}

static const GraphCommit *find_commit_made_at_merge(const History *history, const Change *pull)
{
    const GraphCommit *commit = base_of(history, pull)->head;

    while (commit && commit->fact->committed_at > pull->merged_at + MERGE_TIME_SLACK)
        commit = commit_first_parent(commit);
    if (!commit || commit->landed_pull ||
        commit->fact->committed_at < pull->merged_at - MERGE_TIME_SLACK)
        return NULL;
    return commit;
}

bool pull_lacks_merge_commit(const Change *change)
{
    return change->pull && change->pull->state == PULL_MERGED && !change->pull->merge_sha &&
           !change->commit;
}

static void land_without_merge_sha(const History *history, Change *pull)
{
    const LookupFact *event = history_pull_answer(history, pull, NEED_MERGE_EVENT);
    const GraphCommit *head = pull->head;

    if (event && event->answer)
        set_commit(pull, history_commit(history, event->answer));
    else if (head && head->on_default_line)
        set_commit(pull, head);
    else if (event)
        set_commit(pull, find_commit_made_at_merge(history, pull));
}

/* The default branch was rebased, and #10's commit is still there under another hash. */
static void land_by_title(const History *history, Change *pull)
{
    const GraphCommit *commit = history->default_branch->head;

    for (; commit && commit->fact->committed_at >= pull->pull->created_at;
         commit = commit_first_parent(commit))
        if (!commit->landed_pull && *pull->title_key &&
            g_str_equal(commit->fact->title_key, pull->title_key))
            set_commit(pull, commit);
}

/* A rebase leaves no mark, and only its last commit is named. GitHub makes its commits at one
 * time; a push that fast-forwards the base leaves them as they were. */
bool pull_may_be_rebased(const Change *change)
{
    const GraphCommit *last = change->commit, *parent = last ? commit_first_parent(last) : NULL;

    if (!parent || !change->pull || change->pull->state != PULL_MERGED || commit_is_merge(last) ||
        commit_is_merge(parent) || (parent->landed_pull && parent->landed_pull != change) ||
        number_borne_by(last) == change->pull->number)
        return false;
    return g_str_equal(last->fact->sha, change->pull->head_sha) ||
           ABS(last->fact->committed_at - parent->fact->committed_at) <= REBASE_TIME_SLACK;
}

static bool may_belong_to(const GraphCommit *commit, const Change *pull)
{
    return commit && !commit_is_merge(commit) &&
           (!commit->landed_pull || commit->landed_pull == pull);
}

static bool is_copy_of(const GraphCommit *commit, const PullCommitFact *listed)
{
    return !listed->is_merge && g_str_equal(listed->subject, commit->fact->subject);
}

/* GitHub lists the first 250 commits of 260. The last ten lie above the 250th. */
static const GraphCommit *adopt_unlisted_commits(const Change *pull, const LookupFact *listed)
{
    const GraphCommit *known = pull->commit;

    while (may_belong_to(known, pull) && !is_copy_of(known, array_last(listed->commits)))
        known = commit_first_parent(known);
    if (!may_belong_to(known, pull))
        return pull->commit;
    for (const GraphCommit *commit = pull->commit; commit != known;
         commit = commit_first_parent(commit))
        ((GraphCommit *)commit)->landed_pull = pull;
    return known;
}

static void adopt_rebased_commits(const Change *pull, const LookupFact *listed)
{
    const GraphCommit *commit =
        listed->truncated ? adopt_unlisted_commits(pull, listed) : pull->commit;

    /* A rebase drops merges and commits that became empty, so the list may have more. */
    for (guint i = array_length(listed->commits); i > 0 && may_belong_to(commit, pull); i--)
        if (is_copy_of(commit, array_at(listed->commits, i - 1))) {
            ((GraphCommit *)commit)->landed_pull = pull;
            commit = commit_first_parent(commit);
        }
}

/* The PR's head, if it came to the branch on the side of the same merge as the PR's commit. */
static const BranchCommit *find_merged_head(const Change *pull)
{
    const BranchCommit *last = commit_on(pull->commit, pull->branch);
    const BranchCommit *head = commit_on(pull->head, pull->branch);

    return last && head && !branch_commit_is_on_line(head) && head->merge == last->merge ? head
                                                                                         : NULL;
}

static void adopt_head(const Change *pull)
{
    const BranchCommit *head = find_merged_head(pull);

    if (head && !head->commit->landed_pull)
        ((GraphCommit *)head->commit)->landed_pull = pull;
}

/* Down to the branch, or to the head of the PR that it was built on. */
static void adopt_ancestors(const BranchCommit *head)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();

    g_ptr_array_add(stack, (void *)head->commit);
    while (stack->len) {
        const GraphCommit *commit = g_ptr_array_steal_index_fast(stack, stack->len - 1);

        for (guint i = 0; i < commit->n_parents; i++) {
            GraphCommit *parent = (GraphCommit *)commit->parents[i];
            const BranchCommit *placed = commit_on(parent, head->branch);

            if (placed && placed->merge == head->merge && !parent->landed_pull) {
                parent->landed_pull = commit->landed_pull;
                g_ptr_array_add(stack, parent);
            }
        }
    }
}

/* One merge may land several PRs, as bors does with a batch and GitHub with a stack. Each then has
 * its own head among the commits. */
static void adopt_commits_of_shared_merges(const History *history)
{
    FOR_EACH (const Change, pull, history->pulls)
        if (pull->commit && pull->commit->landed_pull != pull) {
            adopt_head(pull);
            adopt_head(pull->commit->landed_pull);
        }
    FOR_EACH (const Change, pull, history->pulls) {
        const BranchCommit *head = find_merged_head(pull);

        /* A PR that fast-forwarded some other branch does not own what that had before. */
        if (head && head->commit->landed_pull == pull &&
            (head->commit != pull->commit || g_str_equal(pull->pull->base, pull->branch->name)))
            adopt_ancestors(head);
    }
}

static const Branch *find_branch(History *history, Change *pull)
{
    const Branch *base = history_branch(history, pull->pull->base);
    const GraphCommit *commit = pull->commit;

    if (commit && commit->on_default_line)
        return history->default_branch;
    if (base == history->default_branch && pull->pull->state == PULL_MERGED) {
        const Timestamp shown_by = pull->merged_at + MERGE_LAG;

        /* Either a force push took it away, or the branch's head is about to show it. */
        pull->lost_its_commit = has_lost_its_commit(history, pull);
        if (pull->lost_its_commit && (commit || history->snapshot->now >= shown_by))
            return NULL;
        if (pull->lost_its_commit)
            history_changes_at(history, shown_by);
        return base;
    }
    if (commit_on(commit, base))
        return base;

    /* It went to a staging branch, which a release branch then took. */
    const Branch *home = commit ? commit_home(commit) : NULL;
    return home && !home->is_default ? home : NULL;
}

void pulls_land(History *history)
{
    FOR_EACH (Change, pull, history->pulls)
        set_commit(pull, find_own_commit(history, pull));
    FOR_EACH (const Branch, branch, history->branches)
        FOR_EACH (const BranchCommit, placed, branch->commits)
            land_by_message(history, placed);

    FOR_EACH (Change, pull, history->pulls)
        if (pull_lacks_merge_commit(pull))
            land_without_merge_sha(history, pull);
        else if (change_is_for_default(history, pull) && has_lost_its_commit(history, pull))
            land_by_title(history, pull);
    FOR_EACH (Change, pull, history->pulls) {
        const LookupFact *listed = pull_may_be_rebased(pull)
                                       ? history_pull_answer(history, pull, NEED_PULL_COMMITS)
                                       : NULL;

        if (listed && listed->commits)
            adopt_rebased_commits(pull, listed);
        pull->branch = find_branch(history, pull);
    }
    adopt_commits_of_shared_merges(history);
}

/* Whether `-m 1` would bring the PR's work and no other's. Where the PR's own head is a merge on
 * the side, it would bring what was merged into the PR. */
static bool merge_brings_it_alone(const Change *change)
{
    const BranchCommit *merge = commit_on(change->commit, change->branch);

    if (!merge || !change->pull)
        return true;
    for (int position = merge->first; position < merge->position; position++) {
        const Change *owner = branch_commit_at(change->branch, position)->commit->change;

        if (owner != change && owner->pull && owner->branch == change->branch)
            return false;
    }
    return branch_commit_is_on_line(merge) ||
           !g_str_equal(change->commit->fact->sha, change->pull->head_sha);
}

const char *change_pick(Arena *arena, const History *history, const Change *change)
{
    if (!change->commit ||
        (pull_may_be_rebased(change) && !history_pull_answer(history, change, NEED_PULL_COMMITS)))
        return NULL;

    const bool is_merge = commit_is_merge(change->commit);
    if (!is_merge && array_length(change->commits) <= 1)
        return change->commit->fact->sha;

    g_autoptr(GString) shas = g_string_new(NULL);
    if (!is_merge || !merge_brings_it_alone(change))
        FOR_EACH (const GraphCommit, commit, change->commits)
            if (!commit_is_merge(commit))
                g_string_append_printf(shas, "%s%s", shas->len ? " " : "", commit->fact->sha);
    /* A PR that only gathers others has nothing but its merge. */
    return shas->len ? arena_printf(arena, "%s", shas->str)
                     : arena_printf(arena, "-m 1 %s", change->commit->fact->sha);
}
