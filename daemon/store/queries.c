#include "store/queries.h"

#include "base/json_list.h"
#include "model/git_lines.h"
#include "store/statement.h"

Records *store_query_repos(Store *store, const char *name, GError **error)
{
    return store_read_rows(store, SQL_QUERY_REPOS, 0, ARGS(arg_text(":name", name)), &REPO_ROW,
                           error);
}

Records *store_query_repo(Store *store, RepoId repo, GError **error)
{
    return store_read_rows(store, SQL_QUERY_REPOS, repo, ARGS(arg_text(":name", NULL)), &REPO_ROW,
                           error);
}

Records *store_query_branches(Store *store, RepoId repo, GError **error)
{
    return store_query_branch(store, repo, NULL, error);
}

Records *store_query_branch(Store *store, RepoId repo, const char *name, GError **error)
{
    return store_read_rows(store, SQL_QUERY_BRANCHES, repo, ARGS(arg_text(":branch", name)),
                           &BRANCH_ROW, error);
}

Records *store_query_tag(Store *store, RepoId repo, const char *name, GError **error)
{
    return store_read_rows(store, SQL_QUERY_TAG, repo, ARGS(arg_text(":tag", name)), &TAG_ROW,
                           error);
}

Records *store_query_change(Store *store, ChangeId change, GError **error)
{
    return store_read_rows(store, SQL_QUERY_CHANGE, 0, ARGS(arg_int(":change", change)),
                           &CHANGE_ROW, error);
}

static Records *query_links(Store *store, RepoId repo, ChangeId source, ChangeId backport,
                            GError **error)
{
    return store_read_rows(
        store, SQL_QUERY_LINKS, repo,
        ARGS(arg_int_or_null(":source", source), arg_int_or_null(":backport", backport)), &LINK_ROW,
        error);
}

Records *store_query_links(Store *store, RepoId repo, GError **error)
{
    return query_links(store, repo, 0, 0, error);
}

Records *store_query_links_from(Store *store, RepoId repo, ChangeId change, GError **error)
{
    return query_links(store, repo, change, 0, error);
}

Records *store_query_links_to(Store *store, RepoId repo, ChangeId change, GError **error)
{
    return query_links(store, repo, 0, change, error);
}

Records *store_query_decisions(Store *store, RepoId repo, ChangeId change, GError **error)
{
    return store_read_rows(store, SQL_QUERY_DECISIONS, repo, ARGS(arg_int(":change", change)),
                           &DECISION_ROW, error);
}

Records *store_query_unseen(Store *store, RepoId repo, const char *branch, GError **error)
{
    return store_read_rows(
        store, SQL_QUERY_UNSEEN, repo,
        ARGS(arg_text(":branch", branch), arg_int(":awaited_for", PATCH_AWAITED_FOR)), &UNSEEN_ROW,
        error);
}

Records *store_query_habits(Store *store, RepoId repo, GError **error)
{
    return store_read_rows(store, SQL_QUERY_HABITS, repo, NULL, &HABIT_ROW, error);
}

bool store_query_notes(Store *store, RepoId repo, const char *branch, const char *tag,
                       Records *notes, GError **error)
{
    return store_append_rows(store, SQL_QUERY_NOTES, repo,
                             ARGS(arg_text(":branch", branch), arg_text(":tag", tag)), notes,
                             error);
}

bool store_query_later_releases(Store *store, RepoId repo, const char *branch, const char *tag,
                                GPtrArray *tags, GError **error)
{
    return store_append_texts(store, SQL_QUERY_LATER_RELEASES, repo,
                              ARGS(arg_text(":branch", branch), arg_text(":tag", tag)), tags,
                              error);
}

Records *store_query_suggestions(Store *store, RepoId repo, const char *branch, int limit,
                                 double least_score, GError **error)
{
    return store_read_rows(store, SQL_QUERY_SUGGESTIONS, repo,
                           ARGS(arg_text(":branch", branch), arg_int(":limit", limit),
                                arg_real(":least_score", least_score)),
                           &SUGGESTION_ROW, error);
}

Records *store_query_ranking(Store *store, RepoId repo, GError **error)
{
    return store_read_rows(store, SQL_QUERY_RANKING, repo, NULL, &RANKING_ROW, error);
}

/* As ",done,missing,"; NULL for an empty mask. */
static char *list_choice(unsigned mask, const char *const *names)
{
    GString *list = g_string_new(",");

    for (unsigned i = 0; mask >> i; i++)
        if (mask & (1U << i))
            g_string_append_printf(list, "%s,", names[i]);
    return g_string_free(list, !mask);
}

Records *store_query_requests(Store *store, RepoId repo, const RequestFilter *filter,
                              GError **error)
{
    g_autofree char *kinds = list_choice(filter->kinds, LOOSE_KIND_NAMES);

    return store_read_rows(store, SQL_QUERY_REQUESTS, repo,
                           ARGS(arg_int_or_null(":change", filter->change),
                                arg_text(":branch", filter->branch), arg_text(":kinds", kinds)),
                           &REQUEST_ROW, error);
}

static const char *adopt(Records *rows, char *text)
{
    const char *copy = g_string_chunk_insert(rows->strings, text);

    g_free(text);
    return copy;
}

static void add_git_lines(Records *rows, BackportRow *row)
{
    if (row->merge_from) {
        row->cherry_pick = row->git_line = adopt(rows, git_merge_line(row->merge_from));
    } else if (row->pick) {
        row->cherry_pick = adopt(rows, git_pick_command(row->pick));
        row->git_line =
            adopt(rows, git_pick_line(row->pick, (ChangeKey){row->pr, row->sha}, row->title));
    }
}

static const Field FILTER_FIELDS[] = {
    FIELD(BackportFilter, change, FIELD_ID),
    FIELD(BackportFilter, branch, FIELD_TEXT),
    FIELD(BackportFilter, author, FIELD_TEXT),
    FIELD(BackportFilter, released_in, FIELD_TEXT),
    FIELD(BackportFilter, merged_since, FIELD_TIME),
    FIELD(BackportFilter, merged_before, FIELD_TIME),
    FIELD(BackportFilter, blocking, FIELD_FLAG),
    FIELD(BackportFilter, unreleased, FIELD_FLAG),
};
static const RecordType FILTER = RECORD_TYPE(BackportFilter, FILTER_FIELDS, 0);

bool store_query_backports(Store *store, RepoId repo, const BackportFilter *filter, Records *rows,
                           GError **error)
{
    g_autofree char *states = list_choice(filter->states, STATE_NAMES);
    g_autofree char *wanted_by = list_choice(filter->wanted_by, WANTED_BY_NAMES);
    g_autofree char *evidence = list_choice(filter->evidence, EVIDENCE_NAMES);
    g_autofree char *labels = filter->labels ? json_list_of((char *const *)filter->labels) : NULL;
    const guint first = rows->items->len;

    if (!store_append_rows(store, SQL_QUERY_BACKPORTS, repo,
                           ARGS(arg_fields(&FILTER, filter), arg_text(":states", states),
                                arg_text(":wanted_by", wanted_by), arg_text(":evidence", evidence),
                                arg_text(":labels", labels)),
                           rows, error))
        return false;
    for (guint i = first; i < rows->items->len; i++)
        add_git_lines(rows, array_at(rows->items, i));
    return true;
}

bool store_query_alerts(Store *store, RepoId repo, const char *branch, bool resolved_too,
                        Records *rows, GError **error)
{
    return store_append_rows(
        store, SQL_QUERY_ALERTS, repo,
        ARGS(arg_text(":branch", branch), arg_int(":resolved_too", resolved_too)), rows, error);
}

bool store_find_change_by_number(Store *store, RepoId repo, int pr, ChangeId *change,
                                 GError **error)
{
    return store_read_int(store, SQL_FIND_CHANGE_BY_NUMBER, repo, ARGS(arg_int(":pr", pr)), change,
                          error);
}

bool store_find_changes_by_advisory(Store *store, RepoId repo, const char *id, GArray *changes,
                                    GError **error)
{
    g_autoptr(Stmt) stmt =
        store_query(store, SQL_FIND_CHANGES_BY_ADVISORY, repo, ARGS(arg_text(":id", id)));

    while (stmt_next(stmt))
        g_array_append_vals(changes, &(ChangeId){stmt_int64(stmt, 0)}, 1);
    return stmt_finish(stmt, error);
}

bool store_find_change_by_hash(Store *store, RepoId repo, const char *prefix, ChangeId *change,
                               bool *is_ambiguous, GError **error)
{
    g_autoptr(Stmt) stmt =
        store_query(store, SQL_FIND_CHANGE_BY_HASH, repo, ARGS(arg_text(":prefix", prefix)));

    *change = stmt_next(stmt) ? stmt_int64(stmt, 0) : 0;
    *is_ambiguous = *change && stmt_next(stmt);
    return stmt_finish(stmt, error);
}

bool store_query_names(Store *store, RepoId repo, NameKind kind, GPtrArray *names, GError **error)
{
    static const char *const KINDS[] = {
        [NAMES_OF_BRANCHES] = "branch",
        [NAMES_OF_TRACKED_BRANCHES] = "tracked",
        [NAMES_OF_TAGS] = "tag",
        [NAMES_OF_LABELS] = "label",
        [NAMES_OF_MILESTONES] = "milestone",
    };

    return store_append_texts(store, SQL_QUERY_NAMES, repo, ARGS(arg_text(":kind", KINDS[kind])),
                              names, error);
}
