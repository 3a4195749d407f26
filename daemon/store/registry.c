#include "store/registry.h"

#include <inttypes.h>

#include "base/json_list.h"
#include "store/statement.h"

/* A RepoState as it is stored. */
typedef struct {
    RepoState state;
    char *policy;
} StoredRepo;

static const Field STORED_REPO_FIELDS[] = {
    NAMED_FIELD("id", StoredRepo, state.id, FIELD_ID),
    NAMED_FIELD("github_id", StoredRepo, state.github_id, FIELD_ID),
    NAMED_FIELD("name", StoredRepo, state.name, FIELD_TEXT),
    NAMED_FIELD("default_branch", StoredRepo, state.default_branch, FIELD_TEXT),
    NAMED_FIELD("clone_url", StoredRepo, state.clone_url, FIELD_TEXT),
    NAMED_FIELD("is_archived", StoredRepo, state.is_archived, FIELD_FLAG),
    NAMED_FIELD("has_issues", StoredRepo, state.has_issues, FIELD_FLAG),
    NAMED_FIELD("has_pulls", StoredRepo, state.has_pulls, FIELD_FLAG),
    NAMED_FIELD("read_since", StoredRepo, state.read_since, FIELD_TIME),
    NAMED_FIELD("last_success_at", StoredRepo, state.last_success_at, FIELD_TIME),
    NAMED_FIELD("issues_due_at", StoredRepo, state.issues_due_at, FIELD_TIME),
    NAMED_FIELD("quiet_until", StoredRepo, state.quiet_until, FIELD_TIME),
    NAMED_FIELD("github_time", StoredRepo, state.github_time, FIELD_TIME),
    FIELD(StoredRepo, policy, FIELD_TEXT),
};
static const RecordType STORED_REPO = RECORD_TYPE(StoredRepo, STORED_REPO_FIELDS, 0);

static const Field IDENTITY_FIELDS[] = {
    FIELD(Repository, github_id, FIELD_NUMBER), FIELD(Repository, name, FIELD_TEXT),
    FIELD(Repository, url, FIELD_TEXT),         FIELD(Repository, default_branch, FIELD_TEXT),
    FIELD(Repository, clone_url, FIELD_TEXT),   FIELD(Repository, is_archived, FIELD_FLAG),
    FIELD(Repository, has_issues, FIELD_FLAG),  FIELD(Repository, has_pulls, FIELD_FLAG),
    FIELD(Repository, is_private, FIELD_FLAG),
};
static const RecordType IDENTITY = RECORD_TYPE(Repository, IDENTITY_FIELDS, 0);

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
    StoredRepo stored = {0};
    const bool ok =
        store_read_row(store, SQL_READ_REPO_STATE, repo, NULL, &STORED_REPO, &stored, error);
    g_autoptr(RepoState) state = g_memdup2(&stored.state, sizeof *state);
    g_autofree char *policy = stored.policy;

    if (!ok)
        return NULL;
    if (!state->id) {
        error_set(error, ERROR_FAILED, "%s has lost a repository's row", store_path(store));
        return NULL;
    }
    state->is_imported = state->last_success_at != 0;
    state->policy = policy_from_json(policy, error);
    return state->policy ? g_steal_pointer(&state) : NULL;
}

static bool add_name(Store *store, RepoId repo, const char *name, GError **error)
{
    return store_run(store, SQL_ADD_REPO_NAME, repo, ARGS(arg_text(":name", name)), error);
}

static bool add_repo(Store *store, const char *name, RepoId *repo, GError **error)
{
    g_autoptr(Policy) defaults = policy_new();
    g_autofree char *policy = policy_to_json(defaults);

    return store_read_int(store, SQL_ADD_REPO, 0,
                          ARGS(arg_text(":name", name), arg_text(":policy", policy)), repo,
                          error) &&
           add_name(store, *repo, name, error);
}

bool store_register_repo(Store *store, const char *name, RepoId *repo, GError **error)
{
    return store_read_int(store, SQL_FIND_NAMED_REPO_ID, 0, ARGS(arg_text(":name", name)), repo,
                          error) &&
           (*repo || add_repo(store, name, repo, error));
}

bool store_track_repo(Store *store, RepoId repo, const Policy *policy, GError **error)
{
    g_autofree char *json = policy ? policy_to_json(policy) : NULL;

    return store_run(store, SQL_TRACK_REPO, repo, ARGS(arg_text(":policy", json)), error);
}

bool store_untrack_other_repos(Store *store, const GArray *kept, GError **error)
{
    g_autoptr(GString) list = g_string_new("[");

    for (guint i = 0; i < kept->len; i++)
        g_string_append_printf(list, "%s%" PRId64, i ? "," : "", g_array_index(kept, RepoId, i));
    g_string_append_c(list, ']');
    return store_run(store, SQL_UNTRACK_OTHER_REPOS, 0, ARGS(arg_text(":kept", list->str)), error);
}

bool store_is_lineless(Store *store, const char *name, const char *seen_as, bool *is_lineless,
                       GError **error)
{
    int64_t count = 0;
    const bool ok =
        store_read_int(store, SQL_IS_REPO_LINELESS, 0,
                       ARGS(arg_text(":name", name), arg_text(":seen_as", seen_as)), &count, error);

    *is_lineless = count > 0;
    return ok;
}

bool store_save_lineless(Store *store, const char *name, const char *seen_as, GError **error)
{
    return store_run(store, SQL_SAVE_LINELESS_REPO, 0,
                     ARGS(arg_text(":name", name), arg_text(":seen_as", seen_as)), error);
}

bool store_save_pattern(Store *store, const char *name, const char *outcome, GError **error)
{
    return store_run(store, SQL_SAVE_PATTERN, 0,
                     ARGS(arg_text(":name", name), arg_text(":outcome", outcome)), error);
}

bool store_drop_other_patterns(Store *store, char *const *kept, GError **error)
{
    g_autofree char *list = json_list_of(kept);

    return store_run(store, SQL_DROP_OTHER_PATTERNS, 0, ARGS(arg_text(":kept", list)), error);
}

GHashTable *store_list_pattern_problems(Store *store, GError **error)
{
    return store_read_map(store, SQL_LIST_PATTERN_PROBLEMS, 0, NULL, error);
}

bool store_expect_polls(Store *store, Timestamp overdue_at, GError **error)
{
    return store_run(store, SQL_EXPECT_POLLS, 0, ARGS(arg_int(":overdue_at", overdue_at)), error);
}

bool store_find_github_repo(Store *store, int64_t github_id, RepoId *repo, GError **error)
{
    return store_read_int(store, SQL_FIND_GITHUB_REPO_ID, 0, ARGS(arg_int(":github_id", github_id)),
                          repo, error);
}

bool store_save_identity(Store *store, RepoId repo, const Repository *identity, GError **error)
{
    const Arg fields = arg_fields(&IDENTITY, identity);

    if (!store_run(store, SQL_SAVE_REPO_FEATURES, repo, ARGS(fields), error) ||
        !store_run(store, SQL_SAVE_IDENTITY, repo, ARGS(fields), error))
        return false;
    /* What a text refers to depends on the repository's name, and on its default branch. */
    return !store_changes(store) || (add_name(store, repo, identity->name, error) &&
                                     store_run(store, SQL_TEXTS_FORGET, repo, NULL, error));
}

bool store_forget_absent_pulls(Store *store, RepoId repo, GError **error)
{
    return store_run(store, SQL_FORGET_PULL_LOOKUPS, repo, NULL, error);
}

bool store_merge_repo(Store *store, const RepoState *unread, RepoId heir, GError **error)
{
    return store_run(store, SQL_MOVE_REPO_ALERTS, unread->id, ARGS(arg_int(":heir", heir)),
                     error) &&
           store_run(store, SQL_DROP_UNREAD_REPO, unread->id, NULL, error) &&
           add_name(store, heir, unread->name, error);
}

bool store_set_repo_aside(Store *store, RepoId repo, GError **error)
{
    return store_run(store, SQL_SET_REPO_ASIDE, repo, NULL, error);
}

bool store_bump_revision(Store *store, RepoId repo, GError **error)
{
    return store_run(store, SQL_BUMP_REVISION, repo, NULL, error);
}

bool store_save_github_time(Store *store, RepoId repo, Timestamp time, GError **error)
{
    return store_run(store, SQL_SAVE_GITHUB_TIME, repo, ARGS(arg_int(":time", time)), error);
}

bool store_save_issues_due(Store *store, RepoId repo, Timestamp due_at, GError **error)
{
    return store_run(store, SQL_SAVE_ISSUES_DUE, repo, ARGS(arg_int_or_null(":due_at", due_at)),
                     error);
}

bool store_end_quiet(Store *store, RepoId repo, GError **error)
{
    return store_run(store, SQL_END_QUIET, repo, NULL, error);
}

bool store_record_poll(Store *store, RepoId repo, const PollRecord *record, GError **error)
{
    return store_run(store, SQL_SAVE_POLL_OUTCOME, repo,
                     ARGS(arg_text(":failure", record->failure),
                          arg_int_or_null(":fresh_at", record->failure ? 0 : record->fresh_at),
                          arg_int_or_null(":rate_limit", record->rate_limit),
                          arg_int(":rate_remaining", record->rate_remaining),
                          arg_int_or_null(":rate_reset_at", record->rate_reset_at),
                          arg_int_or_null(":quiet_until", record->quiet_until),
                          arg_int_or_null(":overdue_at", record->overdue_at)),
                     error);
}
