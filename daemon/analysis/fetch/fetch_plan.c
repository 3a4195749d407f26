/* The rounds that follow from the evidence and the verdicts. */
#include "analysis/fetch/plan.h"
#include "analysis/history/graph.h"
#include "analysis/history/pull_commits.h"
#include "text/subject.h"

static void ask_for_merge(Plan *plan, const BranchCommit *merge)
{
    plan_ask(plan, need_of_commit(NEED_COMMIT_FILES, merge->commit->fact->sha));
}

/* A commit that proves to be part of a PR needs no patch of its own. */
static void ask_for_source(Plan *plan, const Change *source)
{
    if (source->pull || source->patch || !plan_ask_for_commits(plan, source))
        plan_ask_for_patch(plan, source);
}

/* A project that pushes has hundreds of "Backport of HASH" under the source's own title. Where
 * nothing asks for one, and no newer line's row rests on it, its patch could change no answer. */
static bool is_routine_pick(const Plan *plan, const Link *link)
{
    return !link->source->pull && !link->picks_one_commit && link->evidence == EVIDENCE_TRAILER &&
           array_length(links_of_source(plan->reverts->links, link->source)) == 1 &&
           titles_agree((Pair){link->source, link->backport});
}

/* What a branch had at its cut cannot have been lost in a merge, and is seldom reverted. */
static bool deserves_comparison(const Plan *plan, const Verdict *verdict)
{
    const BackportRequest *request = &verdict->requested->request;

    if (request->by == WANTED_BY_COUNT || verdict->branch->status != BRANCH_ACTIVE)
        return false;
    return request->by < WANTED_BY_EVERYTHING ||
           !branch_inherits(verdict->branch, verdict->change) ||
           reverts_taken_out_by(plan->reverts, verdict->change, verdict->branch);
}

static bool is_compared_by_rule(const History *history, const Change *source)
{
    if (!history_covers(history, source))
        return false;
    FOR_EACH (const Branch, branch, history->release_branches)
        if (branch->status == BRANCH_ACTIVE &&
            (branch->rule->paths || branch->rule->scope || history->snapshot->has_mirror) &&
            !branch_inherits(branch, source))
            return true;
    return false;
}

/* Only its patch shows that it has code, and only that of what it blames that a line lacks this. */
static void plan_security_fix(Plan *plan, const SecuritySign *sign)
{
    const Change *change = sign->change;

    if (change->is_merge || !change->branch || !(sign->ids || sign->is_from_fork))
        return;
    ask_for_source(plan, change);
    FOR_EACH (const Named, named, change->names)
        if (named->reference->kind == REFERENCE_FIXES && named->change &&
            history_covers(plan->history, named->change))
            ask_for_source(plan, named->change);
}

static void plan_sources_patches(Plan *plan)
{
    FOR_EACH (const SecuritySign, sign, plan->history->security_signs)
        plan_security_fix(plan, sign);
    FOR_EACH (const Link, link, links_all(plan->reverts->links)) {
        if (!link->source->pull)
            plan_ask_for_commits(plan, link->source);
        if (link->backport->change->patch && !is_routine_pick(plan, link))
            ask_for_source(plan, link->source);
        /* A forward port. */
        if (link->backport->branch == plan->history->default_branch)
            plan_ask_for_patch(plan, link->backport->change);
    }
    FOR_EACH (const Verdict, verdict, plan->verdicts->all)
        if (deserves_comparison(plan, verdict))
            ask_for_source(plan, verdict->change);
    FOR_EACH (const Change, source, plan->history->sources)
        if (is_compared_by_rule(plan->history, source))
            ask_for_source(plan, source);
    FOR_EACH (const TitleEvidence, title, plan->evidence->titles)
        if (title->pair.backport->change->patch &&
            (title->is_timely ||
             !backport_is_explained(plan->reverts->links, title->pair.backport)))
            ask_for_source(plan, title->pair.source);
}

static bool is_lacked_by_a_branch(const History *history, const Change *revert, const Change *had)
{
    FOR_EACH (const Branch, branch, history->release_branches)
        if (branch->status == BRANCH_ACTIVE && !branch_inherits(branch, revert) &&
            (!had || branch_inherits(branch, had)))
            return true;
    return false;
}

/* In a PR that does more than revert, a hash is nearly always that of one of its own commits. */
static void plan_target_of_revert(Plan *plan, const Change *revert, const Named *named)
{
    g_autofree char *reverted = subject_reverted_key(revert->title_key);

    if ((reverted || !named->sha) && history_covers(plan->history, revert) &&
        is_lacked_by_a_branch(plan->history, revert, NULL))
        plan_ask_who_is(plan, named);
}

/* A revert on the default branch is worth requests only if it can change a row. */
static void plan_reverts(Plan *plan)
{
    const GPtrArray *sources = plan->history->sources;
    g_autoptr(GHashTable) with_rows = g_hash_table_new(NULL, NULL);

    FOR_EACH (const Verdict, verdict, plan->verdicts->all)
        g_hash_table_add(with_rows, (void *)verdict->change);
    for (guint i = 0; i < array_length(sources); i++) {
        const Change *source = array_at(sources, i);
        const SourceFate *fate = source_fate(plan->reverts, source);

        FOR_EACH (const Named, named, source->names)
            if (named->reference->kind == REFERENCE_REVERT)
                plan_target_of_revert(plan, source, named);
        FOR_EACH (const Reversal, reversal, fate->reversals) {
            if (!g_hash_table_contains(with_rows, source) &&
                !is_lacked_by_a_branch(plan->history, reversal->revert, source))
                continue;
            plan_ask_for_patch(plan, source);
            plan_ask_for_patch(plan, reversal->revert);
            if (reversal->merge)
                ask_for_merge(plan, reversal->merge);
            if (fate->reverted_by == reversal->revert && source->patch && reversal->revert->patch)
                plan_guessed_relandings(plan, i, reversal->revert);
        }
    }
}

/* A merge that may have left the change's lines out. Where branches are merged up every day, only
 * those that no release holds yet are looked at. */
static void plan_merge_of(Plan *plan, const Verdict *verdict, const Change *brought)
{
    const BranchCommit *merge = branch_merge_of(verdict->branch, brought);

    if (!merge || (verdict->requested->request.merge_from && merge->tag && !verdict->security_fix))
        return;

    const Patch *patch = history_commit_patch(plan->history, merge->commit->fact->sha);
    ask_for_merge(plan, merge);
    if (patch)
        plan_ask_for_patch(plan, brought);
}

/* A merge seems to have left lines out. But `main` may have deleted their place, or the merge may
 * have written others, which only the patches of all that it brought can tell. */
static void plan_work_before_merge(Plan *plan, const Verdict *verdict, const BranchCommit *merge)
{
    const GPtrArray *sources = plan->history->sources;
    guint end = changes_count_merged_by(sources, merge->at);

    for (guint count = 0; end > 0 && count < MAX_WORK_BEFORE_MERGE; count++) {
        const Change *earlier = array_at(sources, --end);

        if (verdict->branch->is_default ? !branch_inherits(verdict->change->branch, earlier)
                                        : branch_merge_of(verdict->branch, earlier) == merge)
            plan_ask_for_patch(plan, earlier);
    }
}

/* An earlier one may have left them out. */
static void plan_merges_on_the_way(Plan *plan, const Verdict *verdict)
{
    FOR_EACH (const Branch, branch, plan->history->branches) {
        const BranchCommit *merge = branch_merge_of(branch, verdict->change);

        if (merge && branch_holds(verdict->branch, merge->commit))
            ask_for_merge(plan, merge);
    }
}

/* What took lines out may only have followed its source, or have been left out of its merge. */
static void plan_remover(Plan *plan, const Verdict *verdict, const Step *step)
{
    FOR_EACH (const Link, link, links_of_backport(plan->reverts->links, step->placed))
        ask_for_source(plan, link->source);
    if (step->placed)
        plan_merge_of(plan, verdict, step->change);
    else
        plan_work_before_merge(plan, verdict, step->commit);
}

/* A bot takes the label off as it opens a backport, so a fresh database would not know that #10 is
 * still wanted once that is abandoned. */
static void plan_label_events(Plan *plan, const Verdict *verdict)
{
    const Change *source = verdict->change;
    Timestamp abandoned_at = 0;

    if (!source->pull || !change_is_on_default(source) ||
        verdict->branch->status != BRANCH_ACTIVE || verdict->presence.state <= STATE_INHERITED ||
        request_wants(&verdict->requested->request) ||
        !links_first(plan->reverts->links, source, verdict->branch, LINK_ABANDONED))
        return;
    FOR_EACH (const Link, link, links_of_source(plan->reverts->links, source))
        if (link->status == LINK_ABANDONED && link->backport->change->pull)
            abandoned_at = MAX(abandoned_at, link->backport->change->pull->closed_at);
    plan_ask(plan, (Need){NEED_LABEL_EVENTS,
                          (char *)arena_printf(plan->arena, "%d", source->pull->number),
                          (char *)arena_printf(plan->arena, "%" G_GINT64_FORMAT, abandoned_at)});
}

static void plan_details_of_rows(Plan *plan)
{
    FOR_EACH (const Verdict, verdict, plan->verdicts->all) {
        plan_label_events(plan, verdict);
        if (verdict->blocking || verdict->state == STATE_CANDIDATE)
            plan_ask_for_commits(plan, verdict->change);
        /* A squashed bundle may have a commit with its subject. */
        if (verdict->state == STATE_LIKELY && verdict->link && verdict->backport->change->pull &&
            verdict->backport->last->commit->fact->lists_commits)
            plan_ask(plan, need_of_pull(plan->arena, verdict->backport->change, NEED_PULL_COMMITS));
        if (verdict->presence.lines.unread_merge)
            ask_for_merge(plan, verdict->presence.lines.unread_merge);
        FOR_EACH (const Step, remover, verdict->presence.lines.removers)
            plan_remover(plan, verdict, remover);
        if (!verdict->is_due || verdict->branch->status != BRANCH_ACTIVE)
            continue;
        if (verdict->presence.merge)
            plan_merge_of(plan, verdict, verdict->change);
        if (verdict->presence.merge && verdict->blocking) {
            plan_work_before_merge(plan, verdict, verdict->presence.merge);
            plan_merges_on_the_way(plan, verdict);
        }
        FOR_EACH (const Link, link, verdict->presence.carriers)
            plan_merge_of(plan, verdict, link->backport->change);
    }
}

/* The tree breaks the tie where the patches leave a doubt. */
static bool deserves_a_trial(const Verdict *verdict)
{
    const Presence *presence = &verdict->presence;

    if (verdict->state != STATE_DONE && verdict->state != STATE_INHERITED)
        return verdict_awaits_a_pick(verdict);
    return verdict->blocking || (verdict->is_due && verdict->branch->status == BRANCH_ACTIVE &&
                                 presence->link && presence_is_mostly_unlike(presence));
}

static void plan_trial_picks(Plan *plan)
{
    if (!plan->history->snapshot->has_mirror)
        return;
    FOR_EACH (const Verdict, verdict, plan->verdicts->all) {
        const char *pick = deserves_a_trial(verdict)
                               ? change_pick(plan->arena, plan->history, verdict->change)
                               : NULL;

        if (pick)
            plan_ask(plan, need_of_trial_pick(plan->arena, verdict->branch, pick));
    }
}

/* Where a commit has a source's subject, and the whole patches only share a file. */
static void plan_commits_of_one_subject(Plan *plan, const TitleEvidence *title)
{
    const Link *link = links_find(plan->reverts->links, title->pair.source, title->pair.backport);
    const Patch *source = title->pair.source->patch, *brought = title->pair.backport->change->patch;
    const GraphCommit *const commits[] = {title->source_commit, title->backport_commit};

    if (title->support == SUPPORT_LINES || (link && link_is_believed(link)) || !source || !brought)
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(commits); i++)
        if (commits[i] && patch_overlap(source, brought, DIRECTION_SAME).files_touched)
            plan_ask(plan, need_of_commit(NEED_COMMIT_FILES, commits[i]->fact->sha));
}

static void renew_patch(Plan *plan, const Change *change)
{
    if (change->patch)
        plan_ask_if_outdated(plan, need_of_patch(plan->arena, change));
}

/* Of those that a release may yet rest on. */
static void plan_outdated_patches(Plan *plan)
{
    FOR_EACH (const Link, link, links_all(plan->reverts->links)) {
        const BranchChange *backport = link->backport;

        if (backport->branch && backport->branch->status == BRANCH_ACTIVE &&
            (backport->last ? !backport->last->tag : backport->state == CHANGE_OPEN)) {
            renew_patch(plan, link->source);
            renew_patch(plan, backport->change);
        }
    }
    FOR_EACH (const Verdict, verdict, plan->verdicts->all) {
        const BranchCommit *merge = verdict->presence.merge;

        if (merge && !merge->tag && verdict->is_due && verdict->branch->status == BRANCH_ACTIVE) {
            renew_patch(plan, verdict->change);
            plan_ask_if_outdated(plan, need_of_commit(NEED_COMMIT_FILES, merge->commit->fact->sha));
        }
    }
}

static void plan_what_rows_rest_on(Plan *plan)
{
    plan_outdated_patches(plan);
    FOR_EACH (const TitleEvidence, title, plan->evidence->titles)
        plan_commits_of_one_subject(plan, title);
    plan_reverts(plan);
    plan_details_of_rows(plan);
    plan_hints_of_sources(plan);
}

const GPtrArray *fetch_plan(Arena *arena, const History *history, const Evidence *evidence,
                            const Reverts *reverts, const Verdicts *verdicts)
{
    static Round *const ROUNDS[] = {plan_sources_patches, plan_what_rows_rest_on,
                                    plan_guessed_sources, plan_trial_picks};

    return plan_run((Plan){arena, history, evidence, reverts, verdicts, NULL, NULL, NULL}, ROUNDS,
                    G_N_ELEMENTS(ROUNDS));
}
