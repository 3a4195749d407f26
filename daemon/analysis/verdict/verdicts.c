#include "analysis/verdict/verdicts.h"

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "analysis/history/pull_commits.h"
#include "base/names.h"

typedef struct {
    Arena *arena;
    const History *history;
    const Reverts *reverts;
} Inputs;

/* A branch that took in both #10 and its revert has not inherited #10. */
static bool is_inherited(const Inputs *in, const Change *change, const Branch *branch)
{
    const Change *revert = source_fate(in->reverts, change)->reverted_by;

    return branch_inherits(in->history, branch, change) &&
           !reverts_taken_out_by(in->reverts, change, branch) &&
           !(revert && branch_inherits(in->history, branch, revert));
}

/* An open PR that merges `lower` as it was at or after the change. */
static const BranchChange *find_open_merge(const History *history, const Verdict *verdict)
{
    const Branch *lower = verdict->requested->request.merge_from;
    const GPtrArray *changes = verdict->branch->changes;

    for (guint i = array_length(changes); lower && i > 0; i--) {
        const BranchChange *open = array_at(changes, i - 1);
        if (open->last)
            break;

        const BranchCommit *head =
            commit_on(history_commit(history, open->change->pull->head_sha), lower);
        if (open->state == CHANGE_OPEN && open->change->is_merge && head &&
            branch_inherits_at(history, lower, verdict->change) <= head->position &&
            (verdict->change->branch != lower ||
             commit_on(verdict->change->commit, lower) == NULL ||
             commit_on(verdict->change->commit, lower)->position <= head->position))
            return open;
    }
    return NULL;
}

/* `stable` is merged into `main` every week. Whoever merges it drops #20, whose code `main` no
 * longer has, and keeps the rest. That is their decision, but a merge with no code may be a slip.
 */
static bool was_lost_in_merge(const History *history, const Verdict *verdict)
{
    if (!branch_merged_without_lines(history, verdict->branch, verdict->change))
        return false;

    const BranchCommit *merge = branch_merge_of(history, verdict->branch, verdict->change);
    return !verdict->requested->request.merge_from ||
           !history_commit_patch(history, merge->commit->fact->sha)->has_code;
}

static State state_of(const Inputs *in, const Verdict *verdict)
{
    const Change *change = verdict->change;
    const Branch *branch = verdict->branch;
    const Links *links = in->reverts->links;
    const Requested *asked = verdict->requested;
    const bool is_wanted = request_wants(&asked->request);
    const bool was_asked =
        asked->request.by != WANTED_BY_COUNT || asked->past.by != WANTED_BY_COUNT;
    const bool had_arrived = links_first(links, change, branch, LINK_REVERTED) != NULL;
    const bool is_open = links_first(links, change, branch, LINK_OPEN) != NULL;
    const bool is_by_descent = is_inherited(in, change, branch);

    if (verdict->landed)
        return STATE_DONE;
    if (!was_asked && !had_arrived && !is_open && !asked->waiver)
        return STATE_COUNT;
    if (is_by_descent && !(is_wanted && was_lost_in_merge(in->history, verdict)))
        return STATE_INHERITED;
    if (asked->waiver || asked->skipped_by)
        return STATE_WAIVED;
    if (is_open || (!is_by_descent && find_open_merge(in->history, verdict)))
        return STATE_PENDING;
    if (source_fate(in->reverts, change)->reverted_by)
        return asked->request.is_candidate && !had_arrived ? STATE_COUNT : STATE_WITHDRAWN;
    if (had_arrived || reverts_taken_out_by(in->reverts, change, branch))
        return STATE_REVERTED;
    if (is_wanted)
        return is_by_descent || links_first(links, change, branch, LINK_LIKELY) ? STATE_LIKELY
                                                                                : STATE_MISSING;
    return request_wants(&asked->past) ? STATE_WITHDRAWN : STATE_CANDIDATE;
}

bool verdict_awaits_a_pick(const Verdict *verdict)
{
    const State state = verdict->state;

    return verdict->branch->status == BRANCH_ACTIVE && !verdict->requested->request.merge_from &&
           (state == STATE_MISSING || state == STATE_LIKELY || state == STATE_CANDIDATE ||
            (state == STATE_REVERTED && verdict->is_due));
}

static TrialAnswer find_trial(const Inputs *in, const Verdict *verdict)
{
    const char *pick = verdict_awaits_a_pick(verdict) && in->history->snapshot->has_mirror
                           ? change_pick(in->arena, in->history, verdict->change)
                           : NULL;
    const LookupFact *trial =
        pick ? history_answer(in->history, need_of_trial_pick(in->arena, verdict->branch, pick))
             : NULL;

    return trial ? NAME_INDEX(TRIAL_ANSWER_NAMES, trial->answer) : TRIAL_ANSWER_COUNT;
}

/* A part blocks where nobody has spoken of it, until a release makes it history. */
static bool weigh_backports(const Inputs *in, Verdict *verdict)
{
    const Parts parts = verdict->parts =
        parts_add_up(in->arena, in->history, in->reverts->links, verdict->landed);

    verdict->backport = parts.link->backport;
    verdict->may_lack_commits = request_wants(&verdict->requested->request) &&
                                verdict->branch->status == BRANCH_ACTIVE &&
                                !verdict->backport->last->tag && !parts.is_vouched_for &&
                                parts.lacks_code && parts.some_came;
    if (!verdict->may_lack_commits)
        return false;
    verdict->left_behind = parts_commits_left_behind(in->arena, in->history, verdict->landed);
    verdict->parts.partial |= verdict->left_behind != NULL;
    return (verdict->left_behind || parts.most_stayed) && !verdict->requested->waiver &&
           !verdict->requested->skipped_by;
}

/* Sets the backport of a row that is not done. */
static void describe_attempt(const Inputs *in, Verdict *verdict, LinkStatus status)
{
    const Link *link = links_last(in->reverts->links, verdict->change, verdict->branch, status);
    const BranchCommit *merge = branch_merge_of(in->history, verdict->branch, verdict->change);
    g_autoptr(GPtrArray) one = g_ptr_array_new();

    if (link) {
        g_ptr_array_add(one, (void *)link);
        verdict->parts = parts_add_up(in->arena, in->history, in->reverts->links, one);
        verdict->backport = link->backport;
    } else if (status == LINK_OPEN) {
        verdict->backport = find_open_merge(in->history, verdict);
    } else if (status == LINK_LIKELY && merge) {
        verdict->backport = merge->change;
    }
}

static const Verdict *decide(const Inputs *in, const Requested *requested)
{
    Verdict *verdict = ARENA_NEW(in->arena, Verdict, .change = requested->change,
                                 .branch = requested->branch, .requested = requested);
    bool blocks = false;

    FOR_EACH (const Link, link,
              links_on_branch(in->reverts->links, verdict->change, verdict->branch))
        if (link->status == LINK_LANDED)
            arena_append(in->arena, &verdict->landed, link);
    verdict->is_due = request_wants(&requested->request) &&
                      !source_fate(in->reverts, verdict->change)->reverted_by;
    verdict->state = state_of(in, verdict);
    verdict->trial = find_trial(in, verdict);

    /* Conflict markers hold the fix's lines too. */
    const Link *doubted =
        links_last(in->reverts->links, verdict->change, verdict->branch, LINK_LIKELY);
    if (verdict->trial == TRIAL_PRESENT && doubted && doubted->rule == RULE_CONFLICT_MARKERS)
        verdict->trial = TRIAL_ANSWER_COUNT;
    if (verdict->trial == TRIAL_PRESENT) {
        verdict->state = STATE_DONE;
    } else if (verdict->state == STATE_DONE) {
        blocks = weigh_backports(in, verdict);
    } else if (verdict->state == STATE_REVERTED) {
        describe_attempt(in, verdict, LINK_REVERTED);
        blocks = request_wants(&requested->request);
    } else if (verdict->state == STATE_PENDING || verdict->state == STATE_LIKELY) {
        describe_attempt(in, verdict, verdict->state == STATE_PENDING ? LINK_OPEN : LINK_LIKELY);
        blocks = true;
    }
    verdict->blocking =
        (blocks || verdict->state == STATE_MISSING) && verdict->branch->status == BRANCH_ACTIVE;
    return verdict;
}

const Verdicts *verdicts_decide(Arena *arena, const History *history, const Reverts *reverts,
                                const Requests *requests)
{
    const Inputs in = {arena, history, reverts};
    Verdicts *verdicts = arena_alloc(arena, sizeof *verdicts);

    FOR_EACH (const Requested, requested, requests->all)
        arena_append(arena, &verdicts->all, decide(&in, requested));
    FOR_EACH (const Link, link, links_all(reverts->links)) {
        const Branch *branch = link->backport->branch;

        if (branch && link == array_at(links_on_branch(reverts->links, link->source, branch), 0) &&
            !requests_find(requests, link->source, branch))
            arena_append(
                arena, &verdicts->all,
                decide(&in, ARENA_NEW(arena, Requested, .change = link->source, .branch = branch,
                                      .request.by = WANTED_BY_COUNT, .past.by = WANTED_BY_COUNT)));
    }
    return verdicts;
}
