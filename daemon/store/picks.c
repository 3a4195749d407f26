#include "store/picks.h"

#include "base/array.h"
#include "base/json_list.h"
#include "store/records.h"

static const Field LANDED_CHANGE_FIELDS[] = {
    FIELD(LandedChange, id, FIELD_INTEGER),       FIELD(LandedChange, pr, FIELD_PR),
    FIELD(LandedChange, sha, FIELD_TEXT),         FIELD(LandedChange, title, FIELD_TEXT),
    FIELD(LandedChange, url, FIELD_TEXT),         FIELD(LandedChange, pick, FIELD_TEXT),
    FIELD(LandedChange, may_be_part, FIELD_FLAG), FIELD(LandedChange, origin, FIELD_TEXT),
    FIELD(LandedChange, position, FIELD_INTEGER), FIELD(LandedChange, is_reverted, FIELD_FLAG),
    ENUM_FIELD(LandedChange, state, STATE_NAMES),
};
static const RecordType LANDED_CHANGE = {sizeof(LandedChange), LANDED_CHANGE_FIELDS,
                                         G_N_ELEMENTS(LANDED_CHANGE_FIELDS), 0};

Records *store_query_landed_changes(Store *store, RepoId repo, const char *branch, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_QUERY_LANDED_CHANGES, repo);

    stmt_bind_text(stmt, ":branch", branch);
    return stmt_read_records(stmt, &LANDED_CHANGE, error);
}

void unexplored_conflicts_clear(UnexploredConflicts *conflicts)
{
    g_clear_pointer(&conflicts->branch, g_free);
    g_clear_pointer(&conflicts->head, g_free);
    g_clear_pointer(&conflicts->changes, g_array_unref);
}

bool store_list_unexplored_conflicts(Store *store, RepoId repo, const char *after, int most,
                                     UnexploredConflicts *conflicts, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_LIST_UNEXPLORED_CONFLICTS, repo);

    stmt_bind_text(stmt, ":after", after);
    stmt_bind_int(stmt, ":most", most);
    unexplored_conflicts_clear(conflicts);
    while (stmt_next(stmt)) {
        const ChangeId change = stmt_int64(stmt, 2);

        if (!conflicts->branch)
            *conflicts =
                (UnexploredConflicts){g_strdup(stmt_text(stmt, 0)), g_strdup(stmt_text(stmt, 1)),
                                      g_array_new(FALSE, FALSE, sizeof(ChangeId))};
        g_array_append_val(conflicts->changes, change);
    }
    return stmt_finish(stmt, error);
}

bool store_save_prerequisites(Store *store, RepoId repo, const UnexploredConflicts *conflicts,
                              ChangeId change, const GPtrArray *needs, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SAVE_PREREQUISITES, repo);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    FOR_EACH (const LandedChange, need, needs)
        g_strv_builder_add(builder, change_key_format(landed_change_key(need)).text);

    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *list = json_list_of(names);
    stmt_bind_int(stmt, ":change", change);
    stmt_bind_text(stmt, ":branch", conflicts->branch);
    stmt_bind_text(stmt, ":head", conflicts->head);
    stmt_bind_text(stmt, ":changes", list);
    return stmt_finish(stmt, error);
}
