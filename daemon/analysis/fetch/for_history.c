/* The rounds that need only the history. */
#include "analysis/fetch/plan.h"
#include "analysis/history/graph.h"
#include "analysis/history/series.h"

/* A branch that a request has only now brought to light has no commit stored. */
static void plan_cuts(Plan *plan)
{
    FOR_EACH (const Branch, branch, plan->history->release_branches)
        if (!branch->head)
            plan_ask(plan, need_of_commit(NEED_HISTORY, branch->head_sha));
        else if (branch->status == BRANCH_ACTIVE && !branch->cut_step)
            plan_ask(plan, need_of_merge_base(branch));
}

/* Some projects tag a commit that is on no branch: the version bump on top of it. */
static void plan_detached_releases(Plan *plan, const Branch *branch)
{
    const History *history = plan->history;

    for (guint i = array_length(history->releases); i > 0; i--) {
        const Release *release = array_at(history->releases, i - 1);
        const Need need = need_of_commit(NEED_HISTORY, release->ref->sha);

        if (!release_is_of_line(release, branch))
            continue;
        if (release->commit &&
            release->commit->fact->committed_at < MAX(history->read_since, branch->cut_at))
            return;
        if (release->commit || history_answer(history, need))
            continue;
        plan_ask(plan, need);
        /* Where the branch began before what was read, most of its tags did too. */
        if (!branch->cut_step)
            return;
    }
}

/* Until each PR has its commits, those would be fetched one by one, as direct pushes. */
static void plan_what_backports_are(Plan *plan)
{
    FOR_EACH (const BranchChange, backport, plan->history->backports) {
        if (backport->change->pull)
            plan_ask_for_commits(plan, backport->change);
        FOR_EACH (const Named, named, backport->change->names)
            if (named_is_claim(named))
                plan_ask_who_is(plan, named);
    }
    FOR_EACH (const Branch, branch, plan->history->release_branches)
        if (branch->status == BRANCH_ACTIVE && branch->commits)
            plan_detached_releases(plan, branch);
}

/* Whoever settles a conflict can undo anything that the branch had. */
static void plan_unreleased_merges(Plan *plan, const Branch *branch)
{
    FOR_EACH (const BranchCommit, commit, branch->commits) {
        const Change *change = commit->commit->change;

        if (change && change->is_merge && !commit->tag && branch_commit_is_on_line(commit) &&
            commit_is_merge(commit->commit) && commit->at >= plan->history->read_since)
            plan_ask(plan, need_of_commit(NEED_COMMIT_FILES, commit->commit->fact->sha));
    }
}

/* The PRs that they name would be asked for next, at the cost of a whole analysis. */
static void plan_backports_patches(Plan *plan)
{
    FOR_EACH (const Branch, branch, plan->history->release_branches)
        if (branch->status == BRANCH_ACTIVE)
            plan_unreleased_merges(plan, branch);
    FOR_EACH (const BranchChange, backport, plan->history->backports) {
        if (backport->state == CHANGE_ABANDONED || backport->change->patch_failed)
            continue;
        plan_ask_for_patch(plan, backport->change);
        FOR_EACH (const Named, named, backport->change->names)
            if (named_is_claim(named) && named->change && named->change->pull &&
                change_is_on_default(named->change) && !named->change->is_merge)
                plan_ask_for_patch(plan, named->change);
    }
}

const GPtrArray *fetch_plan_for_history(Arena *arena, const History *history)
{
    static Round *const ROUNDS[] = {plan_cuts, plan_what_backports_are, plan_backports_patches};
    /* The lists may bring much of the rest, at a hundred to the request. */
    const bool must_read_further =
        !history->read_since || history->read_since != history->snapshot->read_since;

    return plan_run((Plan){.arena = arena, .history = history}, ROUNDS,
                    must_read_further ? 1 : G_N_ELEMENTS(ROUNDS));
}
