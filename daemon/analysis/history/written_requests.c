/* It first gathers the statements on each change, and then works out which branches each asks for,
 * given the others. */
#include "analysis/history/written_requests.h"

#include <inttypes.h>

#include "text/requests.h"

/* The meaning of a label or a milestone, which is the same wherever it stands. */
typedef struct {
    const Request *request;
    const Request *as_version;    /* beside a label that names no branch */
    const Request *by_convention; /* if the config listed no labels; NULL if it lists none */
} Meaning;

typedef struct {
    Arena *arena;
    const History *history;
    RequestScope scope, conventional_scope;
    GHashTable *meanings[2]; /* of labels and of milestones, by name */
    GHashTable *issues;      /* from a number to its list of MarkFact */
    PairMap *by_change;      /* from a change to its list of Statement */
    GPtrArray *changes;      /* those that have one */
} Statements;

/* One label, milestone, comment or text, on one change. */
typedef struct {
    const Meaning *meaning;
    BackportRequest request;
    const MarkFact *lapsed;
} Statement;

static const Request *keep(Arena *arena, Request *request)
{
    return arena_own(arena, request, (GDestroyNotify)request_free);
}

static RequestScope scope_of(Arena *arena, const History *history, const BranchRule *one_rule)
{
    const guint count = array_length(history->release_branches);
    ReleaseBranch *lines = arena_alloc(arena, count * sizeof *lines);
    const char **others =
        arena_alloc(arena, (array_length(history->snapshot->branches) + 1) * sizeof *others);
    const RequestScope scope = {.policy = history->policy,
                                .default_branch = history->default_branch->name,
                                .lines = lines,
                                .n_lines = count,
                                .other_branches = others};

    FOR_EACH (const Branch, branch, history->release_branches)
        *lines++ =
            (ReleaseBranch){branch->name, branch->version, one_rule ? one_rule : branch->rule};
    FOR_EACH (const Ref, ref, history->snapshot->branches)
        if (!history_branch(history, ref->name))
            *others++ = ref->name;
    return scope;
}

static Statements statements_start(Arena *arena, const History *history)
{
    static const BranchRule by_convention = {.name = "*"};
    Statements all = {
        .arena = arena,
        .history = history,
        .scope = scope_of(arena, history, NULL),
        .meanings = {arena_table(arena, g_str_hash, g_str_equal),
                     arena_table(arena, g_str_hash, g_str_equal)},
        .issues = arena_table(arena, NULL, NULL),
        .by_change = pair_map_new(arena),
    };

    FOR_EACH (const Branch, branch, history->release_branches)
        if (branch->rule->labels && history->policy->conventions &&
            !all.conventional_scope.policy) {
            all.conventional_scope = scope_of(arena, history, &by_convention);
            all.conventional_scope.policy =
                arena_own(arena, policy_new(), (GDestroyNotify)policy_free);
        }
    FOR_EACH (const MarkFact, mark, history->snapshot->issue_marks) {
        GPtrArray *marks = g_hash_table_lookup(all.issues, GINT_TO_POINTER(mark->number));

        arena_append(arena, &marks, mark);
        g_hash_table_insert(all.issues, GINT_TO_POINTER(mark->number), marks);
    }
    return all;
}

static const Meaning *meaning_of_mark(Statements *all, const MarkFact *mark)
{
    GHashTable *meanings = all->meanings[mark->is_milestone];
    Meaning *meaning = g_hash_table_lookup(meanings, mark->name);
    Arena *arena = all->arena;

    if (meaning)
        return meaning;
    meaning = arena_alloc(arena, sizeof *meaning);
    g_hash_table_insert(meanings, (void *)mark->name, meaning);
    if (mark->is_milestone) {
        meaning->request = keep(arena, request_from_milestone(&all->scope, mark->name));
        return meaning;
    }
    meaning->request = keep(arena, request_from_label(&all->scope, mark->name));
    meaning->as_version = keep(arena, request_from_version_label(&all->scope, mark->name));
    if (all->conventional_scope.policy)
        meaning->by_convention =
            keep(arena, request_from_label(&all->conventional_scope, mark->name));
    return meaning;
}

/* Accepts NULL. */
static bool request_says_something(const Statements *all, const Request *request)
{
    for (size_t i = 0; request && i < all->scope.n_lines; i++)
        if (request->effects[i] != EFFECT_NOTHING)
            return true;
    return request && (request->strays || request->is_unclear);
}

static bool is_meaningful(const Statements *all, const Meaning *meaning)
{
    return request_says_something(all, meaning->request) ||
           request_says_something(all, meaning->as_version) ||
           request_says_something(all, meaning->by_convention);
}

static void add_statement(Statements *all, const Change *change, Statement statement)
{
    if (!pair_map_get(all->by_change, change, NULL))
        arena_append(all->arena, &all->changes, change);
    pair_map_append(all->by_change, change, NULL,
                    arena_copy(all->arena, &statement, sizeof statement));
}

static void read_marks(Statements *all)
{
    FOR_EACH (const MarkFact, mark, all->history->snapshot->marks) {
        const Meaning *meaning = meaning_of_mark(all, mark);
        const Change *pull =
            is_meaningful(all, meaning) ? history_pull(all->history, mark->number) : NULL;
        const WantedBy by = mark->is_milestone ? WANTED_BY_MILESTONE : WANTED_BY_LABEL;
        if (!pull)
            continue;

        const char *because = arena_printf(all->arena, "%s %s", WANTED_BY_NAMES[by], mark->name);
        add_statement(
            all, pull,
            (Statement){meaning,
                        {.by = by, .at = mark->added_at, .because = because, .origin = mark->name},
                        mark->removed_at ? mark : NULL});
    }
}

static bool may_ask(const CommentFact *comment)
{
    return comment->permission == PERMISSION_UNKNOWN ? association_may_ask(comment->association)
                                                     : comment->permission == PERMISSION_WRITE;
}

static void add_words(Statements *all, const Change *change, Request *meaning,
                      BackportRequest request)
{
    if (request_says_something(all, keep(all->arena, meaning)))
        add_statement(
            all, change,
            (Statement){ARENA_NEW(all->arena, Meaning, .request = meaning), request, NULL});
}

static void read_comments(Statements *all)
{
    FOR_EACH (const CommentFact, comment, all->history->snapshot->comments) {
        const Change *pull = history_pull(all->history, comment->number);
        if (!pull || !may_ask(comment))
            continue;

        add_words(all, pull, request_from_comment(&all->scope, comment->body),
                  (BackportRequest){.by = WANTED_BY_COMMENT,
                                    .at = comment->created_at,
                                    .because = arena_printf(
                                        all->arena, "comment by %s on %s",
                                        comment->author ? comment->author : "a deleted account",
                                        timestamp_format_date(comment->created_at).text),
                                    .origin = arena_printf(all->arena, "%" PRId64, comment->id)});
    }
}

static void read_text(Statements *all, const Change *source, const char *text, const char *because)
{
    if (text)
        add_words(all, source, request_from_text(&all->scope, text),
                  (BackportRequest){.by = WANTED_BY_TEXT, .because = because});
}

static void read_closed_issue(Statements *all, const Change *source, int number)
{
    FOR_EACH (const MarkFact, mark, g_hash_table_lookup(all->issues, GINT_TO_POINTER(number))) {
        const Meaning *meaning = meaning_of_mark(all, mark);
        if (!is_meaningful(all, meaning))
            continue;

        const char *because = arena_printf(all->arena, "closes #%d, which has the %s %s", number,
                                           mark->is_milestone ? "milestone" : "label", mark->name);
        add_statement(all, source,
                      (Statement){meaning,
                                  {.by = WANTED_BY_ISSUE,
                                   .at = mark->added_at,
                                   .because = because,
                                   .origin = mark->name},
                                  NULL});
    }
}

/* Only what was merged asks: anyone can write a description. */
static void read_sources(Statements *all)
{
    FOR_EACH (const Change, source, all->history->sources) {
        if (source->pull)
            read_text(all, source, source->pull->request_text, "its description asks");
        FOR_EACH (const GraphCommit, commit, source->commits)
            read_text(all, source, commit->fact->request_text, "its commit message asks");
        FOR_EACH (const Named, named, source->names)
            if (named->reference->kind == REFERENCE_FIXES && named->reference->number)
                read_closed_issue(all, source, named->reference->number);
    }
}

static Statements statements_read(Arena *arena, const History *history)
{
    Statements all = statements_start(arena, history);

    read_marks(&all);
    read_comments(&all);
    read_sources(&all);
    return all;
}

GHashTable *written_requests_untracked_branches(const History *history)
{
    g_autoptr(Arena) arena = arena_new();
    Statements all = statements_start(arena, history);
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    read_marks(&all);
    read_comments(&all);
    FOR_EACH (const Change, pull, history->pulls)
        if (pull->merged_at)
            read_text(&all, pull, pull->pull->request_text, NULL);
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
                      const char *because)
{
    Arena *arena = to->all->arena;

    arena_append(arena, &to->history->loose_requests,
                 ARENA_NEW(arena, LooseRequest, to->change, kind, branch, because));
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
    const char *because = statement->request.because;

    for (char **stray = request->strays; stray && *stray; stray++)
        add_loose(to, LOOSE_STRAY, *stray, because);
    if (request->is_unclear)
        add_loose(to, LOOSE_UNCLEAR, "", because);
    FOR_EACH (const Branch, branch, usual)
        if (branch->rule->labels && !request_says_something(to->all, request))
            add_loose(to, LOOSE_IGNORED, branch->name, because);
}

static void apply(const Applier *to, const Statement *statement, const Request *request,
                  bool only_by_name)
{
    g_autoptr(GPtrArray) branches = branches_asked_for(to, request, only_by_name);

    FOR_EACH (const Branch, branch, branches)
        add_written(to, statement, branch, false);
    if (statement->lapsed || !change_is_for_default(to->history, to->change))
        return;
    for (guint i = 0; i < to->all->scope.n_lines; i++)
        if (request->effects[i] == EFFECT_SKIP)
            add_written(to, statement, array_at(to->history->release_branches, i), true);
    report_what_does_not_count(to, statement, request);
}

/* `backport` asks for the newest line, unless `backport 1.4.x`, a milestone or a bare `v1.4.3`
 * beside it says which line is meant. It does not move on when its own branch is deleted. */
static void apply_all(const Applier *to, const GPtrArray *statements)
{
    const Statements *all = to->all;
    bool has_plain_label = false, is_line_named = false;

    FOR_EACH (const Statement, statement, statements)
        has_plain_label |= !statement->lapsed && names_no_line(all, statement->meaning->request);
    FOR_EACH (const Statement, statement, statements) {
        const Meaning *meaning = statement->meaning;

        is_line_named |=
            !statement->lapsed &&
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
    const Statements all = statements_read(arena, history);
    GHashTable *spent = find_spent_labels(arena, history);

    FOR_EACH (const Change, change, all.changes) {
        const bool is_open = !change->branch && change->pull->state == PULL_OPEN &&
                             change->on_branches && !change->is_merge;

        if (is_open || history_covers(history, change))
            apply_all(&(Applier){history, &all, change, spent},
                      pair_map_get(all.by_change, change, NULL));
    }
}
