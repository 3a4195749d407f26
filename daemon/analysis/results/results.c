/* Turns a finished analysis into rows. */
#include <jansson.h>

#include "analysis/history/branches.h"
#include "analysis/history/graph.h"
#include "analysis/history/pull_commits.h"
#include "analysis/results/alerts.h"
#include "analysis/results/reasons.h"
#include "analysis/results/security.h"
#include "patch/fingerprint.h"

enum {
    MOST_LINES_SHOWN = 40
};

typedef struct {
    Arena *arena;
    const Analysis *analysis;
    const History *history;
    Results *results;
    GHashTable *with_rows;  /* the changes that have a verdict */
    GHashTable *inheritors; /* from a mark for each branch to those branches' names, as JSON */
} Writer;

#define ADD_ROW(writer, list, Type, ...)                                                           \
    arena_append((writer)->arena, &(writer)->results->list,                                        \
                 ARENA_NEW((writer)->arena, Type, __VA_ARGS__))

static const char *as_json(Arena *arena, const GPtrArray *texts)
{
    json_auto_t *array = json_array();

    FOR_EACH (const char, text, texts)
        json_array_append_new(array, json_string(text));
    return arena_take_text(arena, json_dumps(array, JSON_COMPACT));
}

static const char *list_lacking_lines(Arena *arena, const GPtrArray *lacking)
{
    GString *keys = g_string_new(" ");

    for (guint i = 0; i < MIN(array_length(lacking), MOST_LINES_SHOWN); i++) {
        const LackingLine *line = array_at(lacking, i);

        g_string_append_printf(keys, "%u ",
                               line_key(line->file->path, line->file->lines[line->index]));
    }
    return arena_take_text(arena, g_string_free(keys, !lacking));
}

/* Any of the three may be NULL. */
static BackportResult describe_backport(const Writer *writer, const BranchChange *backport,
                                        const Link *link, const Presence *presence)
{
    Arena *arena = writer->arena;
    BackportResult result = {.evidence = link ? link->evidence : EVIDENCE_COUNT,
                             .fidelity = FIDELITY_COUNT};

    if (backport) {
        result.change = change_key(backport->change);
        result.sha = backport->last ? backport->last->commit->fact->sha : NULL;
        result.landed_at = backport->last ? backport->at : 0;
    }
    if (presence) {
        result.evidence = presence->is_by_tree ? EVIDENCE_TREE : result.evidence;
        result.fidelity = presence->fidelity;
        result.partial = presence->is_partial;
        result.left_out =
            presence->lines.left_out ? as_json(arena, presence->lines.left_out) : NULL;
        result.difference = reason_for_fidelity(arena, presence);
        result.lacking_lines = list_lacking_lines(arena, presence->lines.lacking);
    }
    return result;
}

/* It sets `difference` where that is not one of lines. */
static Review review_link(const Link *link, const Presence *presence, const char **difference)
{
    const bool is_linked = link->evidence == EVIDENCE_MANUAL;

    if (link->backport->state != CHANGE_OPEN || link->status == LINK_REJECTED)
        return REVIEW_COUNT;
    if (link->status == LINK_CONTRADICTED) {
        *difference = "named, but the lines are another change's";
        return REVIEW_FAILURE;
    }
    if (presence->rule == RULE_CONFLICT_MARKERS) {
        *difference = "has conflict markers";
        return REVIEW_FAILURE;
    }
    if (!is_linked && (link->source->patch_failed || link->backport->change->patch_failed)) {
        *difference = "GitHub has not given a patch";
        return REVIEW_PENDING;
    }
    return presence->fidelity == FIDELITY_INCOMPLETE && !link->said_partial && !is_linked
               ? REVIEW_FAILURE
               : REVIEW_SUCCESS;
}

static void add_link(const Writer *writer, const Link *link)
{
    const BranchChange *revert =
        link->status == LINK_REVERTED ? change_on(link->cause, link->backport->branch) : NULL;
    const Presence presence = presence_by_link(writer->analysis->presences, link);
    BackportResult backport = describe_backport(writer, link->backport, link, &presence);
    const Review review = review_link(link, &presence, &backport.difference);

    ADD_ROW(writer, links, LinkResult, .source = change_key(link->source),
            .branch = link->backport->branch->name, .status = link->status,
            .reverted_at = revert ? revert->at : 0, .rule = link->rule, .review = review,
            .backport = backport, .detail = reason_for_link(writer->arena, link));
}

static const BranchCommit *commit_at_home(const Change *change)
{
    const BranchCommit *last = commit_on(change->commit, change->branch);

    return last || !change->carrier ? last : commit_on(change->carrier->commit, change->branch);
}

static const char *tag_at_home(const Change *change)
{
    const BranchCommit *last = commit_at_home(change);

    return last ? last->tag : NULL;
}

/* The commit with which it reached the branch. NULL if it is not there, or came with the cut. */
static const BranchCommit *arrival_of(const Verdict *verdict)
{
    if (verdict->state == STATE_INHERITED)
        return branch_commit_at(verdict->branch,
                                branch_inherits_at(verdict->branch, verdict->change));
    return verdict->state == STATE_DONE && verdict->backport ? verdict->backport->last : NULL;
}

/* Only a request, or a rule that wants every change, is there for anybody to see. */
static bool is_quiet(const Analysis *analysis, const Verdict *verdict, const BackportRequest *shown)
{
    /* Someone has taken the id out of its description. */
    if (shown->by == WANTED_BY_SECURITY && shown == &verdict->requested->past)
        return !analysis->history->snapshot->is_private;
    return (shown->by > WANTED_BY_FORWARD || shown->is_candidate) &&
           security_fix_is_quiet(analysis->history, analysis->fixes, verdict->change);
}

static void add_verdict(const Writer *writer, const Verdict *verdict)
{
    static const Applies APPLIES[] = {[TRIAL_CLEAN] = APPLIES_CLEAN,
                                      [TRIAL_CONFLICT] = APPLIES_CONFLICT,
                                      [TRIAL_PRESENT] = APPLIES_COUNT,
                                      [TRIAL_EMPTY] = APPLIES_CLEAN,
                                      [TRIAL_ANSWER_COUNT] = APPLIES_COUNT};
    const BackportRequest *now = &verdict->requested->request, *past = &verdict->requested->past;
    const BackportRequest *shown = request_wants(now) || past->by == WANTED_BY_COUNT ? now : past;
    const bool is_there = verdict->state == STATE_DONE || verdict->state == STATE_INHERITED;
    const bool is_to_be_merged =
        now->merge_from && !branch_inherits(verdict->branch, verdict->change);
    const Change *open_revert =
        reverts_open_for(writer->analysis->reverts, verdict->change, verdict->branch);
    const BranchCommit *arrival = arrival_of(verdict);
    const char *released_before_cut =
        verdict->state == STATE_INHERITED ? tag_at_home(verdict->change) : NULL;
    const Presence presence = verdict->link
                                  ? presence_by_link(writer->analysis->presences, verdict->link)
                                  : verdict->presence;
    const BackportResult backport =
        describe_backport(writer, verdict->backport, verdict->link,
                          verdict->link || verdict->state == presence.state ? &presence : NULL);

    ADD_ROW(writer, verdicts, VerdictResult, .change = change_key(verdict->change),
            .branch = verdict->branch->name, .state = verdict->state, .blocking = verdict->blocking,
            .wanted = verdict->is_due, .wanted_by = shown->by, .wanted_at = shown->at,
            .wanted_because = shown->because, .backport = backport,
            .released_in = arrival ? arrival->tag : released_before_cut,
            .arrived_at = arrival ? arrival->at : 0,
            .merge_from = is_to_be_merged ? now->merge_from->name : NULL,
            .open_revert = is_there && open_revert ? open_revert->pull->number : 0,
            .applies =
                verdict_awaits_a_pick(verdict) ? APPLIES[verdict->presence.trial] : APPLIES_COUNT,
            .is_quiet = is_quiet(writer->analysis, verdict, shown),
            .is_rewritten = is_there && presence_is_rewritten(&presence),
            .note = reason_for_verdict(writer->arena, writer->analysis, verdict));
    if (shown == now && now->by != WANTED_BY_COUNT)
        ADD_ROW(writer, requests, RequestRecord, .change = change_key(verdict->change),
                .branch = verdict->branch->name, .by = now->by, .is_candidate = now->is_candidate,
                .at = now->at, .because = now->because, .origin = now->origin, .in_force = true);
}

/* Nothing shows where it came from, and it has gone nowhere higher. */
static bool is_unexplained(const Writer *writer, const BranchChange *placed, ChangeRole role)
{
    const Change *change = placed->change;

    if ((role != ROLE_OWN && role != ROLE_CHORE) || change->branch != placed->branch)
        return false;
    FOR_EACH (const Branch, higher, writer->history->branches)
        if (higher->rank < placed->branch->rank &&
            (branch_merge_of(higher, change) ||
             presence_state(writer->analysis->presences, change, higher) == STATE_DONE))
            return false;
    return true;
}

static void add_branch_commit(const Writer *writer, const BranchCommit *commit)
{
    const BranchChange *placed = commit->change;
    const ChangeRole role = placed ? backport_role(writer->analysis->reverts, placed) : ROLE_COUNT;
    const bool is_last = placed && placed->last == commit;

    ADD_ROW(writer, branch_commits, BranchCommitResult, .sha = commit->commit->fact->sha,
            .branch = commit->branch->name,
            .change = placed ? change_key(placed->change) : (ChangeKey){0}, .role = role,
            .is_last = is_last, .unexplained = is_last && is_unexplained(writer, placed, role),
            .released_in = placed ? placed->last->tag : commit->tag);
}

/* The default branch's own commits are told by `landing`. */
static bool was_gained(const BranchCommit *commit)
{
    const Change *change = commit->commit->change;

    return !commit->branch->is_default || (change && change->branch && !change->branch->is_default);
}

/* An inference foretells nothing: it may follow from the backport's own twin. */
static bool was_requested(const Requested *entry)
{
    return entry && ((request_wants(&entry->request) && entry->request.by < WANTED_BY_GAP) ||
                     (request_wants(&entry->past) && entry->past.by < WANTED_BY_GAP));
}

static void count_basis(const Analysis *analysis, const Branch *branch, BranchResult *row)
{
    for (guint i = branch->is_default ? 0 : array_length(branch->changes); i > 0; i--)
        FOR_EACH (const Link, link,
                  links_of_backport(analysis->reverts->links, array_at(branch->changes, i - 1)))
            if (link->status == LINK_LANDED && change_is_on_default(link->source) &&
                row->backports < BASIS_BACKPORTS) {
                row->backports++;
                row->requested +=
                    was_requested(requests_find(analysis->requests, link->source, branch));
            }
}

static void add_branch(const Writer *writer, const Branch *branch)
{
    const History *history = writer->history;
    const Branch *upper = branch_flows_into(history, branch, history->snapshot->now);

    if (!branch->head_sha)
        return;
    ADD_ROW(writer, branches, BranchResult, .name = branch->name, .status = branch->status,
            .rank = branch->rank, .is_default = branch->is_default,
            .only_security = branch->rule->only_security,
            .rule = reason_for_branch(writer->arena, history, branch), .cut_sha = branch->cut_sha,
            .cut_at = branch->cut_at, .head_sha = branch->head_sha,
            .head_at = branch->head ? branch->head->fact->committed_at : 0,
            .flows_into = upper ? upper->name : NULL);
    count_basis(writer->analysis, branch, array_last(writer->results->branches));
    FOR_EACH (const BranchCommit, commit, branch->commits)
        if (was_gained(commit) && commit->at >= history->snapshot->read_since)
            add_branch_commit(writer, commit);
}

/* Thousands of changes have the same few answers. */
static const char *inheriting_branches(const Writer *writer, const Change *change)
{
    const GPtrArray *branches = writer->history->branches;
    g_autofree char *marks = g_strnfill(branches->len, '-');
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    FOR_EACH (const Branch, branch, branches)
        if (branch != change->branch && branch_inherits(branch, change) &&
            branch_has_change(writer->analysis->presences, branch, change))
            marks[branch->rank] = '+';

    const char *json = g_hash_table_lookup(writer->inheritors, marks);
    if (json)
        return json;
    FOR_EACH (const Branch, branch, branches)
        if (marks[branch->rank] == '+')
            g_ptr_array_add(names, (void *)branch->name);
    json = as_json(writer->arena, names);
    g_hash_table_insert(writer->inheritors, g_steal_pointer(&marks), (void *)json);
    return json;
}

/* For each branch that inherited it and took it out again; NULL if none did. */
static const char *releases_without(const Writer *writer, const Change *change)
{
    const Presences *presences = writer->analysis->presences;
    json_auto_t *tags = NULL;

    FOR_EACH (const Branch, branch, writer->history->branches) {
        if (branch == change->branch || !branch_inherits(branch, change) ||
            branch_has_change(presences, branch, change))
            continue;

        const Change *remover = presence_of(presences, change, branch).removed_by;
        const BranchCommit *loss = remover ? commit_on(remover->commit, branch) : NULL;
        if (loss) {
            tags = tags ? tags : json_object();
            json_object_set_new(tags, branch->name, json_string(loss->tag ? loss->tag : ""));
        }
    }
    return tags ? arena_take_text(writer->arena, json_dumps(tags, JSON_COMPACT)) : NULL;
}

static void add_landing(const Writer *writer, const Change *change)
{
    const Reverts *reverts = writer->analysis->reverts;
    const BranchCommit *last = commit_at_home(change);
    const BranchChange *home =
        change_is_on_default(change) ? NULL : change_on(change, change->branch);
    const ChangeRole role = change->is_merge ? ROLE_MERGE : ROLE_OWN;
    const char *merge_sha = change->pull && !change->carrier ? change->pull->merge_sha : NULL;

    ADD_ROW(writer, landings, LandingResult, .change = change_key(change),
            .branch = change->branch->name, .role = home ? backport_role(reverts, home) : role,
            .sha = change->commit ? change->commit->fact->sha : merge_sha,
            .merged_at = change->merged_at, .position = last ? last->position : 0,
            .pick = change_pick(writer->arena, writer->history, change),
            .released_in = tag_at_home(change), .inherited_by = inheriting_branches(writer, change),
            .lost_in = releases_without(writer, change), .compared = change->patch != NULL,
            .title = change->pull || !commit_is_merge(change->commit) ? NULL : change->title,
            .reverted = home ? backport_fate(reverts, home)->is_undone
                             : source_fate(reverts, change)->reverted_by != NULL);
    FOR_EACH (const GraphCommit, commit, change->commits)
        if (commit != change->commit && commit->change == change)
            ADD_ROW(writer, pull_landings, PullLandingResult, change_key(change),
                    commit->fact->sha);
}

/* A commit from before what was read may be part of a PR that was not. */
static void add_landings(const Writer *writer)
{
    FOR_EACH (const Change, pull, writer->history->pulls)
        if (pull->branch)
            add_landing(writer, pull);
    FOR_EACH (const GraphCommit, commit, writer->history->commits) {
        const Change *change = commit->change;

        if (change && !change->pull && commit == change->commit &&
            (change->merged_at >= writer->history->snapshot->read_since ||
             g_hash_table_contains(writer->with_rows, change)))
            add_landing(writer, change);
    }
}

static void add_releases(const Writer *writer)
{
    for (guint i = 0; i < array_length(writer->history->releases); i++) {
        const Release *release = array_at(writer->history->releases, i);

        if (release->branch)
            ADD_ROW(writer, releases, ReleaseResult, .tag = release->ref->name,
                    .branch = release->branch->name, .sha = release->ref->sha,
                    .released_at = release->commit->fact->committed_at,
                    .is_final = release->is_final, .position = (int)i);
    }
}

const Results *analysis_results(Arena *arena, const Analysis *analysis)
{
    g_autoptr(GHashTable) with_rows = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) inheritors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Results *results = ARENA_NEW(arena, Results, .again_at = analysis->history->again_at,
                                 .pending_alerts = alerts_find(arena, analysis),
                                 .habits = analysis->requests->habits);
    const Writer writer = {arena, analysis, analysis->history, results, with_rows, inheritors};

    FOR_EACH (const Branch, branch, analysis->history->branches)
        add_branch(&writer, branch);
    FOR_EACH (const Link, link, links_all(analysis->reverts->links))
        if (link->backport->branch)
            add_link(&writer, link);
    FOR_EACH (const Verdict, verdict, analysis->verdicts->all) {
        g_hash_table_add(with_rows, (void *)verdict->change);
        if (verdict->state != STATE_COUNT)
            add_verdict(&writer, verdict);
    }
    FOR_EACH (const SecurityFix, fix, analysis->fixes->all)
        g_hash_table_add(with_rows, (void *)fix->change);
    add_landings(&writer);
    add_releases(&writer);
    security_results_add(arena, analysis, results);
    FOR_EACH (const LooseRequest, loose, analysis->requests->loose)
        ADD_ROW(&writer, loose_requests, LooseRequestResult, change_key(loose->change),
                loose->branch, loose->because, loose->kind);
    FOR_EACH (const Lapse, lapse, analysis->requests->lapses)
        ADD_ROW(&writer, lapses, LapseResult, lapse->deferral->id, lapse->release->ref->name);
    return results;
}
