#include "store/pull_facts.h"

#include "base/json_list.h"
#include "store/registry.h"
#include "store/statement.h"

/* One PR on its way into the store. */
typedef struct {
    Store *store;
    RepoId repo;
    const Pull *pull;
    const char *labels; /* as JSON */
} Row;

typedef struct {
    bool exists;
    bool has_other_marks;
    bool has_moved; /* to another state or base */
    Timestamp updated_at;
} StoredPull;

static Stmt *row_stmt(const Row *row, EmbeddedStatements id)
{
    Stmt *stmt = store_repo_stmt(row->store, id, row->repo);

    stmt_bind_int(stmt, ":number", row->pull->number);
    return stmt;
}

static Stmt *row_stmt_with_marks(const Row *row, EmbeddedStatements id)
{
    Stmt *stmt = row_stmt(row, id);

    stmt_bind_text(stmt, ":labels", row->labels);
    stmt_bind_text(stmt, ":milestone", row->pull->milestone);
    return stmt;
}

static bool compare_with_stored(const Row *row, StoredPull *stored, GError **error)
{
    g_autoptr(Stmt) stmt = row_stmt_with_marks(row, SQL_COMPARE_STORED_PULL);

    stmt_bind_text(stmt, ":state", PULL_STATE_NAMES[row->pull->state]);
    stmt_bind_text(stmt, ":base", row->pull->base);
    if (stmt_next(stmt))
        *stored = (StoredPull){.exists = true,
                               .updated_at = stmt_int64(stmt, 0),
                               .has_other_marks = stmt_int(stmt, 1),
                               .has_moved = stmt_int(stmt, 2)};
    return stmt_finish(stmt, error);
}

static bool save_fields(const Row *row, bool *changed, GError **error)
{
    g_autoptr(Stmt) stmt = row_stmt_with_marks(row, SQL_SAVE_PULL);
    const Pull *pull = row->pull;
    g_autofree char *assignees = json_list_of(pull->assignees);

    stmt_bind_text(stmt, ":assignees", assignees);
    stmt_bind_text(stmt, ":state", PULL_STATE_NAMES[pull->state]);
    stmt_bind_text(stmt, ":title", pull->title);
    stmt_bind_text(stmt, ":body", pull->body);
    stmt_bind_text(stmt, ":author", pull->author);
    stmt_bind_text(stmt, ":base", pull->base);
    stmt_bind_text(stmt, ":head", pull->head);
    stmt_bind_text(stmt, ":head_sha", pull->head_sha);
    stmt_bind_text(stmt, ":merge_sha", pull->merge_sha);
    stmt_bind_text(stmt, ":url", pull->url);
    stmt_bind_int(stmt, ":created_at", pull->created_at);
    stmt_bind_int(stmt, ":updated_at", pull->updated_at);
    stmt_bind_int_or_null(stmt, ":closed_at", pull->closed_at);
    stmt_bind_int_or_null(stmt, ":merged_at", pull->merged_at);
    if (!stmt_finish(stmt, error))
        return false;
    *changed = stmt_changes(stmt) > 0;
    return true;
}

static bool touch(const Row *row, GError **error)
{
    g_autoptr(Stmt) stmt = row_stmt(row, SQL_TOUCH_PULL);

    stmt_bind_int(stmt, ":updated_at", row->pull->updated_at);
    return stmt_finish(stmt, error);
}

static bool add_marks(const Row *row, Timestamp added_at, GError **error)
{
    g_autoptr(Stmt) stmt = row_stmt_with_marks(row, SQL_ADD_PULL_MARKS);

    stmt_bind_int_or_null(stmt, ":added_at", added_at);
    return stmt_finish(stmt, error);
}

static bool end_marks(const Row *row, Timestamp newest_update, GError **error)
{
    g_autoptr(Stmt) stmt = row_stmt_with_marks(row, SQL_END_PULL_MARKS);

    stmt_bind_int(stmt, ":removed_at", row->pull->updated_at);
    stmt_bind_int(stmt, ":missed_at", MAX(newest_update, row->pull->updated_at));
    return stmt_finish(stmt, error);
}

static bool save_marks(const Row *row, const StoredPull *stored, const Sighting *sighting,
                       GError **error)
{
    const Pull *pull = row->pull;

    if (stored->exists)
        return !stored->has_other_marks || (end_marks(row, sighting->newest_update, error) &&
                                            add_marks(row, pull->updated_at, error));
    if (!pull->milestone && !(pull->labels && pull->labels[0]))
        return true;

    const bool is_news = sighting->watched_since && pull->updated_at > sighting->watched_since;
    return add_marks(row, is_news ? pull->updated_at : 0, error);
}

static bool bump_unless_bystander(const Row *row, const StoredPull *stored, GError **error)
{
    g_autoptr(Stmt) stmt = row_stmt(row, SQL_IS_PULL_BYSTANDER);
    const bool is_bystander = stmt_next(stmt) && !stored->has_moved && !stored->has_other_marks;

    return stmt_finish(stmt, error) &&
           (is_bystander || store_bump_revision(row->store, row->repo, error));
}

bool store_save_pull(Store *store, RepoId repo, const Pull *pull, const Sighting *sighting,
                     GError **error)
{
    g_autofree char *labels = json_list_of(pull->labels);
    const Row row = {store, repo, pull, labels};
    StoredPull stored = {0};
    bool changed = false;

    if (!compare_with_stored(&row, &stored, error))
        return false;
    if ((stored.exists ? sighting->only_if_unknown : sighting->only_if_known) ||
        pull->updated_at < stored.updated_at)
        return true;
    if (!save_fields(&row, &changed, error))
        return false;
    if (!changed)
        return pull->updated_at == stored.updated_at || touch(&row, error);
    return save_marks(&row, &stored, sighting, error) &&
           bump_unless_bystander(&row, &stored, error);
}

bool store_save_issue(Store *store, RepoId repo, const Issue *issue, const Sighting *sighting,
                      GError **error)
{
    const bool has_marks = issue->milestone || issue->labels[0];
    g_autoptr(Stmt) stmt =
        store_repo_stmt(store, has_marks ? SQL_SAVE_ISSUE : SQL_DELETE_ISSUE, repo);

    stmt_bind_int(stmt, ":number", issue->number);
    if (has_marks) {
        g_autofree char *labels = json_list_of(issue->labels);

        stmt_bind_text(stmt, ":labels", labels);
        stmt_bind_text(stmt, ":milestone", issue->milestone);
        stmt_bind_int(stmt, ":updated_at", issue->updated_at);
        stmt_bind_int_or_null(stmt, ":watched_since", sighting->watched_since);
    }
    return stmt_finish(stmt, error) &&
           (!stmt_changes(stmt) || store_bump_revision(store, repo, error));
}
