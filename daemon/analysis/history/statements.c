#include "analysis/history/statements.h"

#include <inttypes.h>

static const Request *keep(Arena *arena, Request *request)
{
    return arena_own(arena, request, (GDestroyNotify)request_free);
}

static RequestScope scope_with(Arena *arena, const History *history, const BranchRule *one_rule)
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

RequestScope request_scope_of(Arena *arena, const History *history)
{
    return scope_with(arena, history, NULL);
}

static Statements statements_start(Arena *arena, const History *history)
{
    static const BranchRule by_convention = {.name = "*"};
    Statements all = {
        .arena = arena,
        .history = history,
        .scope = request_scope_of(arena, history),
        .meanings = {arena_table(arena, g_str_hash, g_str_equal),
                     arena_table(arena, g_str_hash, g_str_equal)},
        .by_change = pair_map_new(arena),
    };

    FOR_EACH (const Branch, branch, history->release_branches)
        if (branch->rule->labels && history->policy->conventions &&
            !all.conventional_scope.policy) {
            all.conventional_scope = scope_with(arena, history, &by_convention);
            all.conventional_scope.policy =
                arena_own(arena, policy_new(), (GDestroyNotify)policy_free);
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
    return request && (request->strays || request->is_unclear || request->names_default);
}

bool statements_ask_for(const Statements *all, const Change *change)
{
    FOR_EACH (const Statement, statement, pair_map_get(all->by_change, change, NULL))
        for (size_t i = 0; !statement->lapsed && i < all->scope.n_lines; i++) {
            const Request *request = statement->meaning->request;
            const RequestEffect effect = request->effects[i];

            if ((effect != EFFECT_NOTHING && effect < EFFECT_SKIP) || request_is_puzzling(request))
                return true;
        }
    return false;
}

static bool is_meaningful(const Statements *all, const Meaning *meaning)
{
    return request_says_something(all, meaning->request) ||
           request_says_something(all, meaning->as_version) ||
           request_says_something(all, meaning->by_convention);
}

static void add_statement(Statements *all, const Change *change, Statement statement)
{
    if (!change || !statement.meaning)
        return;
    if (!pair_map_get(all->by_change, change, NULL))
        arena_append(all->arena, &all->changes, change);
    pair_map_append(all->by_change, change, NULL,
                    arena_copy(all->arena, &statement, sizeof statement));
}

/* Its `meaning` is NULL if it has none. */
static Statement statement_of_mark(Statements *all, const MarkFact *mark)
{
    const Meaning *meaning = meaning_of_mark(all, mark);
    const WantedBy by = mark->is_milestone ? WANTED_BY_MILESTONE : WANTED_BY_LABEL;

    if (!is_meaningful(all, meaning))
        return (Statement){0};
    return (Statement){
        meaning,
        {.by = by,
         .at = mark->added_at,
         .origin = mark->name,
         .because = arena_printf(all->arena, "%s %s", WANTED_BY_NAMES[by], mark->name)},
        mark->removed_at ? mark : NULL};
}

static Statement statement_of_words(const Statements *all, Request *meaning,
                                    BackportRequest request)
{
    if (!request_says_something(all, meaning)) {
        request_free(meaning);
        return (Statement){0};
    }
    return (Statement){ARENA_NEW(all->arena, Meaning, .request = keep(all->arena, meaning)),
                       request, NULL};
}

static bool may_ask(const CommentFact *comment)
{
    return comment->permission == PERMISSION_UNKNOWN ? association_may_ask(comment->association)
                                                     : comment->permission == PERMISSION_WRITE;
}

static Statement statement_of_comment(const Statements *all, const CommentFact *comment)
{
    if (!may_ask(comment))
        return (Statement){0};
    return statement_of_words(
        all, request_from_comment(&all->scope, comment->body),
        (BackportRequest){.by = WANTED_BY_COMMENT,
                          .at = comment->created_at,
                          .because =
                              arena_printf(all->arena, "comment by %s on %s",
                                           comment->author ? comment->author : "a deleted account",
                                           timestamp_format_date(comment->created_at).text),
                          .origin = arena_printf(all->arena, "%" PRId64, comment->id)});
}

static void read_text(Statements *all, const Change *source, const char *text, const char *because)
{
    if (text)
        add_statement(
            all, source,
            statement_of_words(all, request_from_text(&all->scope, text),
                               (BackportRequest){.by = WANTED_BY_TEXT, .because = because}));
}

Statements statements_on_pulls(Arena *arena, const History *history)
{
    Statements all = statements_start(arena, history);

    FOR_EACH (const MarkFact, mark, history->snapshot->marks)
        add_statement(&all, history_pull(history, mark->number), statement_of_mark(&all, mark));
    FOR_EACH (const CommentFact, comment, history->snapshot->comments)
        if (history_pull(history, comment->number))
            add_statement(&all, history_pull(history, comment->number),
                          statement_of_comment(&all, comment));
    /* Only what was merged asks: anyone can write a description. */
    FOR_EACH (const Change, pull, history->pulls)
        if (pull->merged_at && (!pull->branch || pull->branch->is_default))
            read_text(&all, pull, pull->pull->request_text, "its description asks");
    return all;
}

/* ---- Issues ---- */

typedef struct {
    Statements *all;
    PairMap *statements; /* from an issue's number to its list of Statement */
    GHashTable *changes; /* by the start of their hashes; made on demand */
} Issues;

static const GPtrArray *statements_on(const Issues *issues, int number)
{
    return pair_map_get(issues->statements, GINT_TO_POINTER(number), NULL);
}

static void add_to_issue(const Issues *issues, int number, Statement statement)
{
    if (statement.meaning)
        pair_map_append(issues->statements, GINT_TO_POINTER(number), NULL,
                        arena_copy(issues->all->arena, &statement, sizeof statement));
}

/* What the issue asks for holds for the change. `relation` is "closes" or "is named by". */
static void pass_on(const Issues *issues, int number, const Change *change, const char *relation,
                    bool is_sure)
{
    FOR_EACH (const Statement, on_issue, statements_on(issues, number)) {
        Statement statement = *on_issue;
        BackportRequest *request = &statement.request;

        request->by = WANTED_BY_ISSUE;
        request->is_candidate = !is_sure || statement.meaning->request->is_bare;
        request->because = arena_printf(issues->all->arena, "%s #%d, which has the %s", relation,
                                        number, request->because);
        add_statement(issues->all, change, statement);
    }
}

static const Change *find_by_hash(Issues *issues, const char *prefix)
{
    const History *history = issues->all->history;
    void *sha = NULL, *change = NULL;

    if (!issues->changes) {
        issues->changes = arena_table(issues->all->arena, sha_start_hash, shas_start_alike);
        FOR_EACH (Change, pull, history->pulls)
            if (*pull->pull->head_sha && change_is_for_default(history, pull))
                g_hash_table_replace(issues->changes, (void *)pull->pull->head_sha, pull);
        FOR_EACH (const GraphCommit, commit, history->commits)
            if (commit->change)
                g_hash_table_replace(issues->changes, (void *)commit->fact->sha,
                                     (void *)commit->change);
    }
    return g_hash_table_lookup_extended(issues->changes, prefix, &sha, &change) &&
                   g_str_has_prefix(sha, prefix)
               ? change
               : NULL;
}

/* Each of `names` is a hash, or the number of a PR or of the issue that a fix has closed. */
static void pass_on_to_named(Issues *issues, int number, char *const *names, bool is_sure)
{
    for (; *names; names++) {
        const int other =
            strlen(*names) < SHORTEST_HASH ? (int)g_ascii_strtoll(*names, NULL, 10) : 0;
        const Change *change =
            other ? history_pull(issues->all->history, other) : find_by_hash(issues, *names);

        if (change && change_is_for_default(issues->all->history, change))
            pass_on(issues, number, change, "is named by", is_sure);
        FOR_EACH (const Change, fix, change ? NULL : history_closers(issues->all->history, other))
            pass_on(issues, number, fix,
                    arena_printf(issues->all->arena, "closes #%d, and that is named by", other),
                    is_sure);
    }
}

static void read_issues(Statements *all)
{
    const History *history = all->history;
    Issues issues = {all, pair_map_new(all->arena), NULL};

    FOR_EACH (const MarkFact, mark, history->snapshot->issue_marks)
        add_to_issue(&issues, mark->number, statement_of_mark(all, mark));
    FOR_EACH (const CommentFact, comment, history->snapshot->comments)
        if (!history_pull(history, comment->number))
            add_to_issue(&issues, comment->number, statement_of_comment(all, comment));

    FOR_EACH (const Change, source, history->sources)
        FOR_EACH (const Named, named, source->names)
            if (named_is_closed_issue(named))
                pass_on(&issues, named->reference->number, source, "closes", true);
    FOR_EACH (const IssueFact, issue, history->snapshot->issues) {
        if (issue->is_declined)
            pair_map_put(issues.statements, GINT_TO_POINTER(issue->number), NULL, NULL);
        if (!statements_on(&issues, issue->number))
            continue;

        /* "Crash since #10" names the culprit, which matters little once the fix is known. */
        const bool has_fix = history_closers(history, issue->number) != NULL;
        g_auto(GStrv) requested = g_strsplit(issue->requested ? issue->requested : "", " ", -1);
        g_auto(GStrv) mentioned =
            g_strsplit(issue->mentioned && !has_fix ? issue->mentioned : "", " ", -1);
        pass_on_to_named(&issues, issue->number, requested, true);
        pass_on_to_named(&issues, issue->number, mentioned, false);
    }
    FOR_EACH (const CommentFact, comment, history->snapshot->comments) {
        if (!statements_on(&issues, comment->number) || !may_ask(comment))
            continue;

        g_auto(GStrv) names = comment_picked_changes(comment->body);
        pass_on_to_named(&issues, comment->number, names, true);
    }
}

Statements statements_all(Arena *arena, const History *history)
{
    Statements all = statements_on_pulls(arena, history);

    FOR_EACH (const Change, source, history->sources)
        FOR_EACH (const GraphCommit, commit, source->commits)
            read_text(&all, source, commit->fact->request_text, "its commit message asks");
    read_issues(&all);
    return all;
}
