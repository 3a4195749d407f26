#include "store/queries.h"

#include "base/names.h"
#include "store/statement.h"

static void read_field(Stmt *stmt, int column, const Field *field, void *member, Records *rows)
{
    const bool is_null = sqlite3_column_type(stmt_handle(stmt), column) == SQLITE_NULL;

    switch (field->type) {
    case FIELD_TEXT:
        *(const char **)member =
            is_null ? NULL : g_string_chunk_insert(rows->strings, stmt_text(stmt, column));
        break;
    case FIELD_INTEGER:
        *(int64_t *)member = is_null ? -1 : stmt_int64(stmt, column);
        break;
    case FIELD_PR:
        *(int *)member = stmt_int(stmt, column);
        break;
    case FIELD_TIME:
        *(Timestamp *)member = stmt_int64(stmt, column);
        break;
    case FIELD_FLAG:
        *(bool *)member = stmt_int(stmt, column) != 0;
        break;
    case FIELD_ENUM:
        *(unsigned *)member = name_index(field->names, field->n_names, stmt_text(stmt, column));
        break;
    }
}

static bool append_rows(Stmt *stmt, Records *rows, GError **error)
{
    const RecordType *type = rows->type;

    while (stmt_next(stmt)) {
        char *record = records_add(rows);

        g_assert(sqlite3_column_count(stmt_handle(stmt)) == (int)type->n_fields);
        for (unsigned i = 0; i < type->n_fields; i++)
            read_field(stmt, (int)i, &type->fields[i], record + type->fields[i].offset, rows);
    }
    return stmt_finish(stmt, error);
}

static Records *read_rows(Stmt *stmt, const RecordType *type, GError **error)
{
    g_autoptr(Records) rows = records_new(type);

    return append_rows(stmt, rows, error) ? g_steal_pointer(&rows) : NULL;
}

Records *store_query_repos(Store *store, const char *name, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_QUERY_REPOS);

    stmt_bind_text(stmt, ":name", name);
    return read_rows(stmt, &REPO_ROW, error);
}

Records *store_query_branches(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_BRANCHES, repo);

    return read_rows(stmt, &BRANCH_ROW, error);
}

Records *store_query_pull(Store *store, RepoId repo, int pr, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_PULL, repo);

    stmt_bind_int(stmt, ":pr", pr);
    return read_rows(stmt, &PULL_ROW, error);
}

Records *store_query_links_from(Store *store, RepoId repo, int pr, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_LINKS, repo);

    stmt_bind_int(stmt, ":source", pr);
    return read_rows(stmt, &LINK_ROW, error);
}

Records *store_query_links_to(Store *store, RepoId repo, int pr, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_LINKS, repo);

    stmt_bind_int(stmt, ":backport", pr);
    return read_rows(stmt, &LINK_ROW, error);
}

Records *store_query_decisions(Store *store, RepoId repo, int pr, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_DECISIONS, repo);

    stmt_bind_int(stmt, ":pr", pr);
    return read_rows(stmt, &DECISION_ROW, error);
}

Records *store_query_requests(Store *store, RepoId repo, const RequestFilter *filter,
                              GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_REQUESTS, repo);

    stmt_bind_int_or_null(stmt, ":pr", filter->pr);
    stmt_bind_text(stmt, ":branch", filter->branch);
    stmt_bind_int(stmt, ":unmerged", filter->unmerged);
    stmt_bind_int(stmt, ":stray", filter->stray);
    return read_rows(stmt, &REQUEST_ROW, error);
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

bool store_query_backports(Store *store, RepoId repo, const BackportFilter *filter, Records *rows,
                           GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_BACKPORTS, repo);

    stmt_bind_int_or_null(stmt, ":pr", filter->pr);
    stmt_bind_text(stmt, ":branch", filter->branch);
    stmt_bind_text(stmt, ":author", filter->author);
    stmt_bind_text(stmt, ":released_in", filter->released_in);
    bind_choice(stmt, ":states", filter->states, STATE_NAMES);
    bind_choice(stmt, ":wanted_by", filter->wanted_by, WANTED_BY_NAMES);
    bind_choice(stmt, ":evidence", filter->evidence, EVIDENCE_NAMES);
    stmt_bind_int(stmt, ":blocking", filter->blocking);
    stmt_bind_int(stmt, ":unreleased", filter->unreleased);
    return append_rows(stmt, rows, error);
}

bool store_query_alerts(Store *store, RepoId repo, const char *branch, bool resolved_too,
                        Records *rows, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_ALERTS, repo);

    stmt_bind_text(stmt, ":branch", branch);
    stmt_bind_int(stmt, ":resolved_too", resolved_too);
    return append_rows(stmt, rows, error);
}

bool store_query_names(Store *store, RepoId repo, NameKind kind, GPtrArray *names, GError **error)
{
    static const char *const KINDS[] = {
        [NAMES_OF_BRANCHES] = "branch",
        [NAMES_OF_RELEASE_BRANCHES] = "release",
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
