#include "store/queries.h"

#include <jansson.h>

#include "base/array.h"
#include "model/git_lines.h"
#include "store/records.h"

Records *store_query_repos(Store *store, const char *name, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_QUERY_REPOS);

    stmt_bind_text(stmt, ":name", name);
    return stmt_read_records(stmt, &REPO_ROW, error);
}

Records *store_query_repo(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_REPOS, repo);

    return stmt_read_records(stmt, &REPO_ROW, error);
}

Records *store_query_branches(Store *store, RepoId repo, GError **error)
{
    return store_query_branch(store, repo, NULL, error);
}

Records *store_query_branch(Store *store, RepoId repo, const char *name, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_BRANCHES, repo);

    stmt_bind_text(stmt, ":branch", name);
    return stmt_read_records(stmt, &BRANCH_ROW, error);
}

Records *store_query_tag(Store *store, RepoId repo, const char *name, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_TAG, repo);

    stmt_bind_text(stmt, ":tag", name);
    return stmt_read_records(stmt, &TAG_ROW, error);
}

Records *store_query_change(Store *store, ChangeId change, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_QUERY_CHANGE);

    stmt_bind_int(stmt, ":change", change);
    return stmt_read_records(stmt, &CHANGE_ROW, error);
}

Records *store_query_links(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_LINKS, repo);

    return stmt_read_records(stmt, &LINK_ROW, error);
}

Records *store_query_links_from(Store *store, RepoId repo, ChangeId change, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_LINKS, repo);

    stmt_bind_int(stmt, ":source", change);
    return stmt_read_records(stmt, &LINK_ROW, error);
}

Records *store_query_links_to(Store *store, RepoId repo, ChangeId change, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_LINKS, repo);

    stmt_bind_int(stmt, ":backport", change);
    return stmt_read_records(stmt, &LINK_ROW, error);
}

Records *store_query_decisions(Store *store, RepoId repo, ChangeId change, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_DECISIONS, repo);

    stmt_bind_int(stmt, ":change", change);
    return stmt_read_records(stmt, &DECISION_ROW, error);
}

Records *store_query_unseen(Store *store, RepoId repo, const char *branch, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_UNSEEN, repo);

    stmt_bind_text(stmt, ":branch", branch);
    stmt_bind_int(stmt, ":awaited_for", PATCH_AWAITED_FOR);
    return stmt_read_records(stmt, &UNSEEN_ROW, error);
}

/* As ",done,missing,"; NULL for an empty mask. */
static void bind_choice(Stmt *stmt, const char *parameter, unsigned mask, const char *const *names)
{
    g_autoptr(GString) list = g_string_new(",");

    for (unsigned i = 0; mask >> i; i++)
        if (mask & (1U << i))
            g_string_append_printf(list, "%s,", names[i]);
    stmt_bind_text(stmt, parameter, mask ? list->str : NULL);
}

Records *store_query_requests(Store *store, RepoId repo, const RequestFilter *filter,
                              GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_REQUESTS, repo);

    stmt_bind_int_or_null(stmt, ":change", filter->change);
    stmt_bind_text(stmt, ":branch", filter->branch);
    bind_choice(stmt, ":kinds", filter->kinds, LOOSE_KIND_NAMES);
    return stmt_read_records(stmt, &REQUEST_ROW, error);
}

/* As a JSON array; NULL for NULL. */
static void bind_list(Stmt *stmt, const char *parameter, const char *const *texts)
{
    json_auto_t *array = json_array();

    for (const char *const *text = texts; text && *text; text++)
        json_array_append_new(array, json_string(*text));

    g_autofree char *json = texts ? json_dumps(array, JSON_COMPACT) : NULL;
    stmt_bind_text(stmt, parameter, json);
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

bool store_query_backports(Store *store, RepoId repo, const BackportFilter *filter, Records *rows,
                           GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_BACKPORTS, repo);
    const guint first = rows->items->len;

    stmt_bind_int_or_null(stmt, ":change", filter->change);
    stmt_bind_text(stmt, ":branch", filter->branch);
    stmt_bind_text(stmt, ":author", filter->author);
    stmt_bind_text(stmt, ":released_in", filter->released_in);
    bind_choice(stmt, ":states", filter->states, STATE_NAMES);
    bind_choice(stmt, ":wanted_by", filter->wanted_by, WANTED_BY_NAMES);
    bind_choice(stmt, ":evidence", filter->evidence, EVIDENCE_NAMES);
    stmt_bind_int(stmt, ":blocking", filter->blocking);
    stmt_bind_int(stmt, ":unreleased", filter->unreleased);
    bind_list(stmt, ":labels", filter->labels);
    stmt_bind_int_or_null(stmt, ":merged_since", filter->merged_since);
    stmt_bind_int_or_null(stmt, ":merged_before", filter->merged_before);
    if (!stmt_append_records(stmt, rows, error))
        return false;
    for (guint i = first; i < rows->items->len; i++)
        add_git_lines(rows, array_at(rows->items, i));
    return true;
}

bool store_query_alerts(Store *store, RepoId repo, const char *branch, bool resolved_too,
                        Records *rows, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_ALERTS, repo);

    stmt_bind_text(stmt, ":branch", branch);
    stmt_bind_int(stmt, ":resolved_too", resolved_too);
    return stmt_append_records(stmt, rows, error);
}

bool store_find_change_by_number(Store *store, RepoId repo, int pr, ChangeId *change,
                                 GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_FIND_CHANGE_BY_NUMBER, repo);

    stmt_bind_int(stmt, ":pr", pr);
    *change = stmt_next(stmt) ? stmt_int64(stmt, 0) : 0;
    return stmt_finish(stmt, error);
}

bool store_find_change_by_hash(Store *store, RepoId repo, const char *prefix, ChangeId *change,
                               bool *is_ambiguous, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_FIND_CHANGE_BY_HASH, repo);

    stmt_bind_text(stmt, ":prefix", prefix);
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
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_NAMES, repo);

    stmt_bind_text(stmt, ":kind", KINDS[kind]);
    while (stmt_next(stmt))
        g_ptr_array_add(names, g_strdup(stmt_text(stmt, 0)));
    return stmt_finish(stmt, error);
}
