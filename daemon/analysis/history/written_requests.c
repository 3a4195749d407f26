#include "analysis/history/written_requests.h"

#include "analysis/history/statements.h"

GHashTable *written_requests_untracked_branches(const History *history)
{
    g_autoptr(Arena) arena = arena_new();
    const Statements all = statements_on_pulls(arena, history);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    FOR_EACH (const Change, change, all.changes)
        FOR_EACH (const Statement, statement, pair_map_get(all.by_change, change, NULL))
            for (char **name = statement->meaning->request->strays; name && *name; name++)
                g_hash_table_add(names, g_strdup(*name));
    return names;
}

static bool has_effect(const Statements *all, const Request *request, RequestEffect effect)
{
    for (size_t i = 0; request && i < all->scope.n_lines; i++)
        if (request->effects[i] == effect)
            return true;
    return false;
}

static bool names_no_line(const Statements *all, const Request *request)
{
    return !request->names_a_line && has_effect(all, request, EFFECT_IF_NEWEST);
}

/* A milestone for a version that has no branch is the default branch's next release. */
static bool names_a_line(const Statements *all, const Request *request, WantedBy by)
{
    return has_effect(all, request, EFFECT_BACKPORT) ||
           has_effect(all, request, EFFECT_IF_AFTER_CUT) ||
           (request && request->names_a_line && by != WANTED_BY_MILESTONE &&
            (request->strays || has_effect(all, request, EFFECT_IF_NEWEST)));
}

static bool landed_after_cut(const Change *change, const Branch *branch)
{
    if (!change_is_on_default(change))
        return true;
    if (change->commit && change->commit->step)
        return change->commit->step > branch->cut_step;
    return change->merged_at > branch->cut_at;
}

typedef struct {
    History *history;
    const Statements *all;
    const Change *change;
    GHashTable *spent; /* see find_spent_labels() */
} Applier;

static void add_loose(const Applier *to, LooseRequestKind kind, const char *branch,
                      const BackportRequest *request)
{
    Arena *arena = to->all->arena;

    arena_append(arena, &to->history->loose_requests,
                 ARENA_NEW(arena, LooseRequest, to->change, kind, branch, request->because,
                           request->origin));
}

/* Whether an effect asks for this branch. `cut_before` counts the higher branches for which it
 * had the same effect, and that were cut before the change landed. */
static bool asks_for(RequestEffect effect, bool is_after_cut, int cut_before)
{
    return effect == EFFECT_BACKPORT ||
           (is_after_cut &&
            (effect == EFFECT_IF_AFTER_CUT || (effect == EFFECT_IF_NEWEST && cut_before == 0) ||
             (effect == EFFECT_IF_PREVIOUS && cut_before == 1)));
}

/* Of Branch. The caller owns the array. */
static GPtrArray *branches_asked_for(const Applier *to, const Request *request, bool only_by_name)
{
    GPtrArray *branches = g_ptr_array_new();
    int cut_before = 0;

    for (guint i = 0; request && i < to->all->scope.n_lines; i++) {
        const Branch *branch = array_at(to->history->release_branches, i);
        const RequestEffect effect = request->effects[i];
        const bool is_relative = effect == EFFECT_IF_NEWEST || effect == EFFECT_IF_PREVIOUS;
        const bool is_after_cut = landed_after_cut(to->change, branch);

        if (!(is_relative && only_by_name) && asks_for(effect, is_after_cut, cut_before))
            g_ptr_array_add(branches, (void *)branch);
        cut_before += is_relative && is_after_cut;
    }
    return branches;
}

static void add_written(const Applier *to, const Statement *statement, const Branch *branch,
                        bool skips)
{
    if (statement->request.is_candidate && !landed_after_cut(to->change, branch))
        return;

    Arena *arena = to->all->arena;
    WrittenRequest *written = ARENA_NEW(arena, WrittenRequest, to->change, branch,
                                        statement->request, skips, statement->lapsed);

    written->request.at = MAX(written->request.at, to->change->merged_at);
    arena_append(arena, &to->history->written_requests, written);
}

static void report_what_does_not_count(const Applier *to, const Statement *statement,
                                       const Request *request)
{
    g_autoptr(GPtrArray) usual = branches_asked_for(to, statement->meaning->by_convention, false);

    for (char **stray = request->strays; stray && *stray; stray++)
        add_loose(to, LOOSE_STRAY, *stray, &statement->request);
    if (request->is_unclear)
        add_loose(to, LOOSE_UNCLEAR, "", &statement->request);
    FOR_EACH (const Branch, branch, usual)
        if (branch->rule->labels && !request_says_something(to->all, request))
            add_loose(to, LOOSE_IGNORED, branch->name, &statement->request);
}

static void apply(const Applier *to, const Statement *statement, const Request *request,
                  bool only_by_name)
{
    History *history = to->history;
    g_autoptr(GPtrArray) branches = branches_asked_for(to, request, only_by_name);
    const bool is_for_default = change_is_for_default(history, to->change);

    if (request->names_default && !is_for_default)
        g_ptr_array_add(branches, (void *)history->default_branch);
    FOR_EACH (const Branch, branch, branches)
        add_written(to, statement, branch, false);
    if (statement->lapsed || statement->request.is_candidate)
        return;
    for (guint i = 0; i < to->all->scope.n_lines; i++) {
        const Branch *branch = array_at(history->release_branches, i);
        const Refusal refusal = request->names_a_line ? REFUSED_BY_NAME : REFUSED_IN_GENERAL;

        if (request->effects[i] == EFFECT_SKIP && is_for_default)
            add_written(to, statement, branch, true);
        if (request->effects[i] == EFFECT_REFUSE &&
            refusal > history_refusal(history, to->change, branch))
            pair_map_put(history->refusals, to->change, branch, GINT_TO_POINTER(refusal));
    }
    if (is_for_default)
        report_what_does_not_count(to, statement, request);
}

/* So that the gate shows it. */
static void offer_unclear(const Applier *to, Statement statement)
{
    if (!request_is_puzzling(statement.meaning->request) || statement.lapsed ||
        statement.request.is_candidate || !change_is_on_default(to->change))
        return;
    statement.request.is_candidate = true;
    statement.request.because =
        arena_printf(to->all->arena, "%s, which is not understood", statement.request.because);
    FOR_EACH (const Branch, branch, to->history->release_branches)
        if (landed_after_cut(to->change, branch)) {
            add_written(to, &statement, branch, false);
            return;
        }
}

static bool leaves_line_open(const Statements *all, const Request *request)
{
    return names_no_line(all, request) || request_is_puzzling(request);
}

/* `backport` asks for the newest line, unless `backport 1.4.x`, a milestone or a bare `v1.4.3`
 * beside it says which line is meant. It does not move on when its own branch is deleted. */
static void apply_all(const Applier *to, const GPtrArray *statements)
{
    const Statements *all = to->all;
    bool has_plain_label = false, is_line_named = false;

    FOR_EACH (const Statement, statement, statements)
        has_plain_label |= !statement->lapsed && leaves_line_open(all, statement->meaning->request);
    FOR_EACH (const Statement, statement, statements) {
        const Meaning *meaning = statement->meaning;

        is_line_named |=
            !statement->lapsed && !statement->request.is_candidate &&
            (names_a_line(all, meaning->request, statement->request.by) ||
             (has_plain_label && has_effect(all, meaning->as_version, EFFECT_BACKPORT)));
    }
    FOR_EACH (const Statement, statement, statements) {
        const Meaning *meaning = statement->meaning;
        const char *origin = statement->request.origin;
        const GPtrArray *spent = g_hash_table_lookup(to->spent, to->change);
        const bool is_spent =
            spent && origin &&
            g_ptr_array_find_with_equal_func((GPtrArray *)spent, origin, g_str_equal, NULL);

        apply(to, statement, meaning->request,
              is_spent || !change_is_for_default(to->history, to->change) ||
                  (is_line_named && names_no_line(all, meaning->request)));
        if (has_plain_label && has_effect(all, meaning->as_version, EFFECT_BACKPORT))
            apply(to, statement, meaning->as_version, true);
        if (!is_line_named)
            offer_unclear(to, *statement);
    }
}

/* From a change to the labels that asked for it on a branch which has since been deleted. */
static GHashTable *find_spent_labels(Arena *arena, const History *history)
{
    GHashTable *spent = arena_table(arena, NULL, NULL);
    g_autoptr(GHashTable) existing = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (const Ref, ref, history->snapshot->branches)
        g_hash_table_add(existing, ref->name);
    FOR_EACH (const RequestRecord, past, history->snapshot->past_requests) {
        if (!past->origin || g_hash_table_contains(existing, past->branch))
            continue;

        const Change *change = history_change(history, past->change);
        GPtrArray *labels = g_hash_table_lookup(spent, change);
        arena_append(arena, &labels, past->origin);
        g_hash_table_insert(spent, (void *)change, labels);
    }
    return spent;
}

void written_requests_read(Arena *arena, History *history)
{
    const Statements all = statements_all(arena, history);
    GHashTable *spent = find_spent_labels(arena, history);

    history->refusals = pair_map_new(arena);
    FOR_EACH (const Change, change, all.changes) {
        const bool is_open = !change->branch && change->pull->state == PULL_OPEN &&
                             change->on_branches && !change->is_merge;

        if (is_open || history_covers(history, change))
            apply_all(&(Applier){history, &all, change, spent},
                      pair_map_get(all.by_change, change, NULL));
    }
}
