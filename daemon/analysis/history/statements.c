#include "analysis/history/statements.h"

#include <inttypes.h>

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

bool request_says_something(const Statements *all, const Request *request)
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

Statements statements_read(Arena *arena, const History *history)
{
    Statements all = statements_start(arena, history);

    read_marks(&all);
    read_comments(&all);
    read_sources(&all);
    return all;
}

GHashTable *statements_find_branches(const History *history)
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
