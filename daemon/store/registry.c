#include "store/registry.h"

#include <inttypes.h>

#include "store/statement.h"

void repo_state_free(RepoState *state)
{
    if (!state)
        return;
    g_free(state->name);
    g_free(state->default_branch);
    g_free(state->clone_url);
    policy_free(state->policy);
    g_free(state);
}

RepoState *store_read_repo_state(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_READ_REPO_STATE, repo);
    g_autoptr(RepoState) state = g_new0(RepoState, 1);

    if (!stmt_next(stmt)) {
        if (stmt_finish(stmt, error))
            error_set(error, ERROR_FAILED, "%s has lost a repository's row", store_path(store));
        return NULL;
    }
    *state = (RepoState){
        .id = repo,
        .github_id = stmt_int64(stmt, 0),
        .name = g_strdup(stmt_text(stmt, 1)),
        .default_branch = g_strdup(stmt_text(stmt, 2)),
        .policy = policy_from_json(stmt_text(stmt, 3), error),
        .read_since = stmt_int64(stmt, 4),
        .last_success_at = stmt_int64(stmt, 5),
        .is_imported = stmt_int64(stmt, 5) != 0,
        .clone_url = g_strdup(stmt_text(stmt, 6)),
        .is_archived = stmt_int(stmt, 7),
        .has_issues = stmt_int(stmt, 8),
        .has_pulls = stmt_int(stmt, 9),
    };
    return state->policy ? g_steal_pointer(&state) : NULL;
}

static bool read_id(Stmt *stmt, RepoId *repo, GError **error)
{
    *repo = stmt_next(stmt) ? stmt_int64(stmt, 0) : 0;
    return stmt_finish(stmt, error);
}

static bool add_name(Store *store, RepoId repo, const char *name, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_ADD_REPO_NAME, repo);

    stmt_bind_text(stmt, ":name", name);
    return stmt_finish(stmt, error);
}

static bool add_repo(Store *store, const char *name, RepoId *repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_ADD_REPO);
    g_autoptr(Policy) defaults = policy_new();
    g_autofree char *policy = policy_to_json(defaults);

    stmt_bind_text(stmt, ":name", name);
    stmt_bind_text(stmt, ":policy", policy);
    return read_id(stmt, repo, error) && add_name(store, *repo, name, error);
}

bool store_register_repo(Store *store, const char *name, RepoId *repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_FIND_NAMED_REPO_ID);

    stmt_bind_text(stmt, ":name", name);
    return read_id(stmt, repo, error) && (*repo || add_repo(store, name, repo, error));
}

bool store_track_repo(Store *store, RepoId repo, const Policy *policy, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_TRACK_REPO, repo);
    g_autofree char *json = policy ? policy_to_json(policy) : NULL;

    stmt_bind_text(stmt, ":policy", json);
    return stmt_finish(stmt, error);
}

bool store_untrack_other_repos(Store *store, const GArray *kept, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_UNTRACK_OTHER_REPOS);
    g_autoptr(GString) list = g_string_new("[");

    for (guint i = 0; i < kept->len; i++)
        g_string_append_printf(list, "%s%" PRId64, i ? "," : "", g_array_index(kept, RepoId, i));
    g_string_append_c(list, ']');
    stmt_bind_text(stmt, ":kept", list->str);
    return stmt_finish(stmt, error);
}

bool store_find_github_repo(Store *store, int64_t github_id, RepoId *repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_stmt(store, SQL_FIND_GITHUB_REPO_ID);

    stmt_bind_int(stmt, ":github_id", github_id);
    return read_id(stmt, repo, error);
}

static bool save_features(Store *store, RepoId repo, const Repository *identity, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SAVE_REPO_FEATURES, repo);

    stmt_bind_text(stmt, ":clone_url", identity->clone_url);
    stmt_bind_int(stmt, ":is_archived", identity->is_archived);
    stmt_bind_int(stmt, ":has_issues", identity->has_issues);
    stmt_bind_int(stmt, ":has_pulls", identity->has_pulls);
    return stmt_finish(stmt, error);
}

bool store_save_identity(Store *store, RepoId repo, const Repository *identity, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SAVE_IDENTITY, repo);

    stmt_bind_int(stmt, ":github_id", identity->github_id);
    stmt_bind_text(stmt, ":name", identity->name);
    stmt_bind_text(stmt, ":url", identity->url);
    stmt_bind_text(stmt, ":default_branch", identity->default_branch);
    if (!save_features(store, repo, identity, error) || !stmt_finish(stmt, error))
        return false;
    /* What a text refers to depends on the repository's name, and on its default branch. */
    return !stmt_changes(stmt) || (add_name(store, repo, identity->name, error) &&
                                   store_run_script(store, SQL_TEXTS_FORGET, repo, error));
}

bool store_forget_absent_pulls(Store *store, RepoId repo, GError **error)
{
    return store_run_script(store, SQL_FORGET_PULL_LOOKUPS, repo, error);
}

bool store_merge_repo(Store *store, const RepoState *unread, RepoId heir, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_MOVE_REPO_ALERTS, unread->id);

    stmt_bind_int(stmt, ":heir", heir);
    return stmt_finish(stmt, error) &&
           store_run_script(store, SQL_DROP_UNREAD_REPO, unread->id, error) &&
           add_name(store, heir, unread->name, error);
}

bool store_set_repo_aside(Store *store, RepoId repo, GError **error)
{
    return store_run_script(store, SQL_SET_REPO_ASIDE, repo, error);
}

bool store_bump_revision(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_BUMP_REVISION, repo);

    return stmt_finish(stmt, error);
}

bool store_save_github_time(Store *store, RepoId repo, Timestamp time, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SAVE_GITHUB_TIME, repo);

    stmt_bind_int(stmt, ":time", time);
    return stmt_finish(stmt, error);
}

bool store_record_poll(Store *store, RepoId repo, const PollRecord *record, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_SAVE_POLL_OUTCOME, repo);

    stmt_bind_text(stmt, ":failure", record->failure);
    stmt_bind_int_or_null(stmt, ":fresh_at", record->failure ? 0 : record->fresh_at);
    stmt_bind_int_or_null(stmt, ":rate_limit", record->rate_limit);
    stmt_bind_int(stmt, ":rate_remaining", record->rate_remaining);
    stmt_bind_int_or_null(stmt, ":rate_reset_at", record->rate_reset_at);
    return stmt_finish(stmt, error);
}
