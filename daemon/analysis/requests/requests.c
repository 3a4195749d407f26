/* What people and the config ask for and decide. */
#include "analysis/requests/requests.h"

#include "analysis/history/graph.h"
#include "analysis/requests/habits.h"
#include "analysis/requests/inference.h"
#include "analysis/requests/skips.h"
#include "text/rules.h"

/* The first final release of the branch after `tag`, which may be NULL or have been deleted. */
static const Release *find_release_after(const Branch *branch, const char *tag)
{
    const Version after = version_of_tag(tag ? tag : "");

    FOR_EACH (const Release, release, branch->releases)
        if (release->is_final && version_compare(&release->version, &after) > 0)
            return release;
    return NULL;
}

/* The latest of `want`, `waive` and `defer` counts. */
static void apply_decision(const Collector *collector, const DecisionFact *decision)
{
    const Change *change = history_change(collector->history, decision->change);
    const Branch *branch = history_branch(collector->history, decision->branch);
    if (!change || !branch)
        return;

    Requested *entry = collector_entry(collector, change, branch);
    const Release *ended_by =
        decision->kind == DECISION_DEFER ? find_release_after(branch, decision->after_tag) : NULL;
    entry->is_decided |= !ended_by;
    if (ended_by)
        arena_append(collector->arena, &collector->requests->lapses,
                     ARENA_NEW(collector->arena, Lapse, decision, ended_by));
    if (decision->kind == DECISION_LINK || decision->kind == DECISION_UNLINK)
        return;

    entry->waiver = decision->kind == DECISION_WANT || ended_by ? NULL : decision;
    if (decision->kind == DECISION_WANT)
        collector_ask(
            collector, change, branch,
            (BackportRequest){
                .by = WANTED_BY_MANUAL,
                .at = MIN(decision->decided_at, collector->history->snapshot->now),
                .because = arena_take_text(
                    collector->arena,
                    decision_in_words(DECISION_WANT, decision->decided_by, decision->reason))});
}

/* A bot takes `backport 1.4.x` off #10 as it opens #20. That request still stands. */
static bool was_taken_off_for_a_backport(const Links *links, const WrittenRequest *written)
{
    const MarkFact *mark = written->lapsed;

    FOR_EACH (const Link, link, links_on_branch(links, written->change, written->branch)) {
        const PullFact *attempt = link->backport->change->pull;

        if (attempt && link->status != LINK_LIKELY &&
            attempt->created_at <= MAX(mark->removed_at, mark->missed_at) + BOT_DELAY &&
            (attempt->state == PULL_OPEN || attempt->closed_at >= mark->removed_at))
            return true;
    }
    return false;
}

/* "/cherry-pick 1.4.x" on the backport #20 asks for its source. Its labels were copied from there,
 * and ask nothing. A label on a branch's own PR only offers it to another line. */
static void ask_from_release_branch(const Collector *collector, const WrittenRequest *written)
{
    const Links *links = collector->reverts->links;
    const BranchChange *home = change_at_home(written->change);
    BackportRequest request = written->request;

    if (written->lapsed || !home || home->branch == written->branch)
        return;
    if (written->branch->is_default
            ? change_is_branchs_own(links, written->change)
            : !backport_is_explained(links, home) && written->change->branch) {
        request.is_candidate = request.by != WANTED_BY_COMMENT && !written->branch->is_default;
        collector_ask(collector, written->change, written->branch, request);
    } else if (request.by == WANTED_BY_COMMENT) {
        request.because = arena_printf(collector->arena, "%s, on its backport #%d", request.because,
                                       written->change->pull->number);
        FOR_EACH (const Link, link, links_of_backport(links, home))
            if (link_is_believed(link) && link->source->branch)
                collector_ask(collector, link->source, written->branch, request);
    }
}

/* Then it is no longer unclear. */
static bool is_explained_by_habit(const Collector *collector, const char *mark)
{
    return mark && g_hash_table_contains(collector->requests->learned_marks, mark);
}

static void apply_written(const Collector *collector, const WrittenRequest *written)
{
    const Change *change = written->change;

    if (written->request.is_candidate && is_explained_by_habit(collector, written->request.origin))
        return;
    if (written->skips)
        collector_entry(collector, change, written->branch)->skipped_by = written->request.because;
    else if (!change_is_for_default(collector->history, change))
        ask_from_release_branch(collector, written);
    else if (change->branch &&
             (!written->lapsed || was_taken_off_for_a_backport(collector->reverts->links, written)))
        collector_ask(collector, change, written->branch, written->request);
}

/* A request of an open PR counts only where nothing has overtaken it. */
static void note_if_unmerged(const Collector *collector, const WrittenRequest *written)
{
    const Change *change = written->change;
    const Requested *entry = requests_find(collector->requests, change, written->branch);

    if (change->branch || written->skips || written->lapsed || written->request.is_candidate ||
        !change_is_for_default(collector->history, change) ||
        (entry && (entry->skipped_by || entry->waiver)) ||
        branch_has_change(collector->presences, written->branch, change))
        return;
    arena_append(collector->arena, &collector->requests->loose,
                 ARENA_NEW(collector->arena, LooseRequest, change, LOOSE_UNMERGED,
                           written->branch->name, written->request.because,
                           written->request.origin));
}

static const char *find_matching_path(const Patch *patch, char *const *globs)
{
    for (guint i = 0; patch && i < patch->n_files; i++) {
        const Fingerprint *file = patch->files[i].print;

        if (globs_match(globs, file->path) ||
            (file->previous_path && globs_match(globs, file->previous_path)))
            return file->path;
    }
    return NULL;
}

static void ask_by_rule(const Collector *collector, const Branch *branch)
{
    const History *history = collector->history;

    if (!branch->rule->everything && !branch->rule->paths)
        return;
    FOR_EACH (const Change, source, history->sources) {
        if (!history_covers(history, source))
            continue;

        const char *path = find_matching_path(source->patch, branch->rule->paths);
        if (branch->rule->everything)
            collector_ask(
                collector, source, branch,
                (BackportRequest){.by = WANTED_BY_EVERYTHING, .because = "everything is wanted"});
        else if (path && !branch_inherits(branch, source) && change_is_in_scope(source, branch))
            collector_ask(
                collector, source, branch,
                (BackportRequest){.by = WANTED_BY_PATH,
                                  .is_candidate = true,
                                  .because = arena_printf(collector->arena, "touches %s", path)});
    }
}

/* 1.4.x is rewound for a clean security release, and loses the pick of #10. */
static void offer_dropped(const Collector *collector, const Change *change, const Branch *branch,
                          const char *sha)
{
    if (change->branch && !commit_on(history_commit(collector->history, sha), branch) &&
        !branch_has_change(collector->presences, branch, change))
        collector_ask(collector, change, branch,
                      (BackportRequest){.by = WANTED_BY_DROPPED,
                                        .is_candidate = true,
                                        .because = "a force push took its backport off the branch",
                                        .origin = sha});
}

/* A retired branch keeps its rows as they were, but for what still arrives. An offer that has gone
 * away leaves no row. */
static void recall(const Collector *collector, const RequestRecord *record)
{
    const Change *change = history_change(collector->history, record->change);
    const Branch *branch = history_branch(collector->history, record->branch);

    if (!change || !branch)
        return;
    if (record->by == WANTED_BY_DROPPED)
        offer_dropped(collector, change, branch, record->origin);
    if (record->by == WANTED_BY_DROPPED ||
        (record->is_candidate && branch->status == BRANCH_ACTIVE))
        return;

    Requested *entry = collector_entry(collector, change, branch);
    entry->past = (BackportRequest){record->by,      record->is_candidate, record->at,
                                    record->because, record->origin,       NULL};
    if (branch->status == BRANCH_RETIRED && record->in_force)
        entry->request = entry->past;
}

const Requests *requests_collect(Arena *arena, const History *history, const Reverts *reverts,
                                 const Presences *presences, const SecurityFixes *fixes)
{
    Requests *requests = ARENA_NEW(arena, Requests, .by_change = pair_map_new(arena),
                                   .learned_marks = arena_table(arena, g_str_hash, g_str_equal));
    const Collector collector = {arena, history, reverts, presences, fixes, requests};
    g_autoptr(GPtrArray) all_written = array_copy(history->written_requests);

    FOR_EACH (WrittenRequest, written, habits_learn(&collector))
        g_ptr_array_add(all_written, written);
    FOR_EACH (const DecisionFact, decision, history->snapshot->decisions)
        apply_decision(&collector, decision);
    FOR_EACH (const WrittenRequest, written, all_written)
        apply_written(&collector, written);
    FOR_EACH (const Branch, branch, history->release_branches)
        ask_by_rule(&collector, branch);
    collect_inferences(&collector);
    collect_forward_requests(&collector);
    FOR_EACH (const Link, link, links_all(reverts->links))
        if (link->status == LINK_ABANDONED && link->backport->branch &&
            link->backport->change->merged_at)
            offer_dropped(&collector, link->source, link->backport->branch, NULL);
    FOR_EACH (const RequestRecord, record, history->snapshot->past_requests)
        recall(&collector, record);
    collect_skips(&collector);

    FOR_EACH (const WrittenRequest, written, all_written)
        note_if_unmerged(&collector, written);
    FOR_EACH (const LooseRequest, loose, history->loose_requests)
        if (!is_explained_by_habit(&collector, loose->origin))
            arena_append(arena, &requests->loose, loose);
    return requests;
}
