#include "cli/commands/scope.h"

#include "base/array.h"
#include "base/log.h"
#include "base/nearest.h"
#include "cli/commands/words.h"
#include "service/command_lines.h"
#include "service/find.h"

enum {
    POLL_WAIT_STEPS = 50,
    POLL_WAIT_STEP_US = 100 * 1000,
};

/* ---- Which repositories ---- */

static bool fail_on_unknown_repo(const Scope *scope, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    FOR_EACH (const RepoRow, repo, scope->all_repos->items)
        array_add(&names, repo->repo);
    g_autofree char *hint = nearest_hint(name, names);
    return error_set(error, ERROR_USAGE, "%s has no repository '%s'%s", store_path(scope->store),
                     name, hint);
}

static const RepoRow *find_repo(const Scope *scope, const char *name, GError **error)
{
    g_autoptr(Records) found = store_query_repos(scope->store, name, error);

    if (!found)
        return NULL;

    const RepoRow *named = array_at(found->items, 0);
    FOR_EACH (const RepoRow, repo, scope->all_repos->items)
        if (named && repo->id == named->id)
            return repo;
    fail_on_unknown_repo(scope, name, error);
    return NULL;
}

static bool choose_repos(Scope *scope, GError **error)
{
    if (!(scope->all_repos = store_query_repos(scope->store, NULL, error)))
        return false;
    if (!scope->all_repos->items->len)
        return error_set(error, ERROR_STALE,
                         "%s holds no repository yet: run `backportd sync OWNER/NAME`, or list one "
                         "in the config",
                         store_path(scope->store));
    if (scope->call->repo_name) {
        const RepoRow *named = find_repo(scope, scope->call->repo_name, error);
        if (named)
            array_add(&scope->repos, named);
        return named != NULL;
    }
    FOR_EACH (const RepoRow, repo, scope->all_repos->items)
        if (repo->tracked)
            array_add(&scope->repos, repo);
    if (!scope->repos)
        FOR_EACH (const RepoRow, repo, scope->all_repos->items)
            array_add(&scope->repos, repo);
    return true;
}

static void end_snapshot(Scope *scope)
{
    array_clear(&scope->repos);
    g_clear_pointer(&scope->all_repos, records_free);
    g_clear_pointer(&scope->txn, txn_free);
}

/* Moves a reader to a new snapshot. The rows that it had are gone. */
static bool refresh(Scope *scope, GError **error)
{
    end_snapshot(scope);
    scope->txn = store_begin_read(scope->store, error);
    return scope->txn && choose_repos(scope, error);
}

/* To the repository that a URL named. */
static bool narrow(Scope *scope, const char *repo_name, GError **error)
{
    const RepoRow *repo = find_repo(scope, repo_name, error);
    if (!repo)
        return false;
    if (scope->call->repo_name && !array_has(scope->repos, repo))
        return error_set(error, ERROR_USAGE, "that PR belongs to %s, but --repo says %s",
                         repo->repo, scope->call->repo_name);
    array_clear(&scope->repos);
    array_add(&scope->repos, repo);
    return true;
}

/* ---- How good the data is ---- */

static bool require_conclusions(const Scope *scope, GError **error)
{
    const RepoRow *first = array_at(scope->repos, 0);

    FOR_EACH (const RepoRow, repo, scope->repos)
        if (repo->analysed)
            return true;
    return error_set(error, ERROR_STALE, "the first sync of %s is incomplete%s%s", first->repo,
                     first->last_error ? ": " : "", first->last_error ? first->last_error : "");
}

const RepoRow *scope_one_repo(const Scope *scope, GError **error)
{
    const RepoRow *first = array_at(scope->repos, 0);

    if (array_length(scope->repos) > 1) {
        error_set(error, ERROR_USAGE, "there are %u repositories: choose one, as in --repo %s",
                  scope->repos->len, first->repo);
        return NULL;
    }
    return require_conclusions(scope, error) ? first : NULL;
}

static bool is_complete(const RepoRow *repo)
{
    return repo->complete && repo->last_success_at;
}

static bool has_half_poll(const Scope *scope)
{
    FOR_EACH (const RepoRow, repo, scope->repos)
        if (!is_complete(repo) && !repo->last_error)
            return store_has_owner(scope->store);
    return false;
}

static bool wait_for_poll(Scope *scope, GError **error)
{
    for (int step = 0; step < POLL_WAIT_STEPS && has_half_poll(scope); step++) {
        g_usleep(POLL_WAIT_STEP_US);
        if (!refresh(scope, error))
            return false;
    }
    return true;
}

static const char *explain_delay(const Scope *scope, const RepoRow *repo)
{
    if (repo->last_error)
        return repo->last_error;
    return store_has_owner(scope->store)
               ? "try again when the next poll has ended"
               : "no daemon is running; start it, or run `backportd sync`";
}

static bool require_no_half_poll(const Scope *scope, const RepoRow *repo, GError **error)
{
    return is_complete(repo) || error_set(error, ERROR_STALE, "the data on %s is incomplete: %s",
                                          repo->repo, explain_delay(scope, repo));
}

bool scope_require_fresh(const Scope *scope, const RepoRow *repo, const Duration *allowed,
                         GError **error)
{
    const Duration max_age = allowed ? *allowed : DEFAULT_MAX_AGE;
    const DataAge age = gate_judge_age(repo, max_age);
    g_autofree char *lack = allowed ? NULL : gate_find_lack(scope->store, repo);

    if (!require_no_half_poll(scope, repo, error))
        return false;
    if (lack && age == AGE_FRESH)
        return error_set(error, ERROR_STALE,
                         "the data on %s may lack something, as %s. --max-age accepts it as it is",
                         repo->repo, lack);
    if (age == AGE_FUTURE)
        return error_set(error, ERROR_STALE,
                         "the data on %s is dated %s, which is in the future: check the clock",
                         repo->repo, timestamp_format(repo->last_success_at).text);
    return age == AGE_FRESH ||
           error_set(error, ERROR_STALE, "the data on %s is %s old, and --max-age is %s: %s",
                     repo->repo, duration_format(gate_data_age(repo)).text,
                     duration_format(max_age).text, explain_delay(scope, repo));
}

static bool require_complete(Scope *scope, GError **error)
{
    const RepoRow *repo = wait_for_poll(scope, error) ? scope_one_repo(scope, error) : NULL;

    if (!repo)
        return false;
    if (!repo->tracked)
        return error_set(error, ERROR_USAGE, "%s has left the config, and is no longer tracked",
                         repo->repo);
    return require_no_half_poll(scope, repo, error);
}

void scope_warn_of_doubts(const Scope *scope)
{
    FOR_EACH (const RepoRow, repo, scope->repos) {
        g_autofree char *freshness = words_freshness(repo);
        g_autofree char *lack = gate_find_lack(scope->store, repo);
        const bool is_fresh = gate_judge_age(repo, DEFAULT_MAX_AGE) == AGE_FRESH;

        if (!repo->tracked)
            log_message(LEVEL_WARNING, "%s has left the config; it was %s", repo->repo, freshness);
        else if (lack)
            log_message(LEVEL_WARNING, "%s: %s; %s", repo->repo, freshness, lack);
        else if (!is_fresh || (!repo->complete && !store_has_owner(scope->store)))
            log_message(LEVEL_WARNING, "%s: %s", repo->repo, freshness);
        else if (repo->analysed && !repo->has_active_branch)
            log_message(LEVEL_WARNING, "%s has no active release branch, so nothing is wanted",
                        repo->repo);
    }
}

static bool lacks_past(Store *store, RepoId repo, const char *branch, const char *tag, bool *lacks,
                       GError **error)
{
    g_autoptr(Records) found = tag ? store_query_tag(store, repo, tag, error)
                                   : store_query_branch(store, repo, branch, error);

    if (!found)
        return false;

    const void *row = array_at(found->items, 0);
    *lacks =
        row && !(tag ? ((const TagRow *)row)->fully_read : ((const BranchRow *)row)->fully_read);
    return true;
}

bool scope_check_coverage(const Scope *scope, const char *branch, const char *tag, bool is_empty,
                          GError **error)
{
    if (!branch && !tag)
        return true;
    FOR_EACH (const RepoRow, repo, scope->repos) {
        bool lacks = false;

        if (!lacks_past(scope->store, repo->id, branch, tag, &lacks, error))
            return false;
        if (!lacks)
            continue;

        g_autofree char *message = g_strdup_printf(
            "%s: %s has changes from before %s, and the history was " NOT_READ_THAT_FAR, repo->repo,
            tag ? tag : branch, timestamp_format_date(repo->since).text);
        if (tag && is_empty)
            return error_set(error, ERROR_STALE, "%s", message);
        log_message(LEVEL_WARNING, "%s", message);
    }
    return true;
}

/* ---- Opening ---- */

static bool meet_needs(Scope *scope, DataNeeds needs, GError **error)
{
    switch (needs) {
    case NEEDS_NO_HALF_POLL:
        return wait_for_poll(scope, error);
    case NEEDS_CONCLUSIONS:
        return require_conclusions(scope, error);
    case NEEDS_ONE_REPO:
        return scope_one_repo(scope, error) != NULL;
    case NEEDS_COMPLETE_REPO:
        return require_complete(scope, error) || error_wrap(error, "%s", store_path(scope->store));
    case NEEDS_NOTHING:
        break;
    }
    return true;
}

static Scope *open_scope(const Invocation *call, StoreAccess access, DataNeeds needs,
                         GError **error)
{
    g_autoptr(Scope) scope = g_new0(Scope, 1);

    scope->call = call;
    if (!(scope->store = invocation_open_store(call, access, error)))
        return NULL;
    scope->txn = access == STORE_READ ? store_begin_read(scope->store, error)
                                      : store_begin(scope->store, error);
    if (!scope->txn || !choose_repos(scope, error) || !meet_needs(scope, needs, error))
        return NULL;
    return g_steal_pointer(&scope);
}

Scope *scope_open(const Invocation *call, StoreAccess access, GError **error)
{
    return open_scope(call, access, call->command->needs, error);
}

Scope *scope_open_needing(const Invocation *call, DataNeeds needs, GError **error)
{
    return open_scope(call, STORE_READ, needs, error);
}

void scope_free(Scope *scope)
{
    if (!scope)
        return;
    end_snapshot(scope);
    store_free(scope->store);
    g_free(scope);
}

/* ---- What a command line names ---- */

bool scope_require_branch(const Scope *scope, const char *name, GError **error)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(RepoId));

    FOR_EACH (const RepoRow, repo, scope->repos)
        g_array_append_val(ids, repo->id);
    return find_branch(scope->store, &g_array_index(ids, RepoId, 0), ids->len, name, error);
}

bool scope_require_tag(const Scope *scope, const char *name, GError **error)
{
    g_autoptr(GPtrArray) tags = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (const RepoRow, repo, scope->repos)
        if (!store_query_names(scope->store, repo->id, NAMES_OF_TAGS, tags, error))
            return false;
    if (g_ptr_array_find_with_equal_func(tags, name, g_str_equal, NULL))
        return true;

    g_autofree char *hint = nearest_hint(name, tags);
    return error_set(error, ERROR_USAGE, "there is no tag '%s'%s", name, hint);
}

static GPtrArray *split_names(const char *text)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) items = g_strsplit_set(text, ", \t\r\n", -1);

    for (char **item = items; *item; item++)
        if (**item)
            g_ptr_array_add(names, g_strdup(*item));
    /* So that it is refused like any other text that names nothing. */
    if (!names->len)
        g_ptr_array_add(names, g_strdup(text));
    return names;
}

static const RepoRow *choose_named_repo(Scope *scope, const GPtrArray *names, GError **error)
{
    const RepoRow *named = NULL;

    FOR_EACH (const char, name, names) {
        g_autofree char *repo = find_named_repo(name);

        if (!repo)
            continue;
        if (!narrow(scope, repo, error))
            return NULL;
        if (named && named != array_at(scope->repos, 0)) {
            error_set(error, ERROR_USAGE, "those PRs belong to different repositories");
            return NULL;
        }
        named = array_at(scope->repos, 0);
    }
    return scope_one_repo(scope, error);
}

static bool has_change(const GArray *changes, ChangeId change)
{
    for (guint i = 0; i < changes->len; i++)
        if (g_array_index(changes, ChangeId, i) == change)
            return true;
    return false;
}

GArray *change_names_resolve(Scope *scope, const char *text, GError **error)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(ChangeId));
    g_autoptr(GPtrArray) names = split_names(text);
    const RepoRow *repo = choose_named_repo(scope, names, error);

    if (!repo)
        return NULL;
    FOR_EACH (const char, name, names) {
        g_autoptr(GArray) found = find_changes(scope->store, repo->id, name, error);

        if (!found) {
            error_wrap(error, "%s", repo->repo);
            return NULL;
        }
        for (guint i = 0; i < found->len; i++)
            if (!has_change(changes, g_array_index(found, ChangeId, i)))
                g_array_append_val(changes, g_array_index(found, ChangeId, i));
    }
    return g_steal_pointer(&changes);
}

GArray *change_name_resolve(Scope *scope, const char *text, GError **error)
{
    g_autoptr(GPtrArray) names = split_names(text);
    g_autoptr(GArray) changes = change_names_resolve(scope, text, error);

    if (changes && changes->len > 1 && names->len > 1) {
        error_set(error, ERROR_USAGE, "`%s` takes one PR at a time", scope->call->command->name);
        return NULL;
    }
    return g_steal_pointer(&changes);
}

/* ---- Command lines that lead back here ---- */

char *scope_suggest(const Scope *scope, const char *command, ChangeKey change, const char *branch,
                    const char *rest)
{
    const RepoRow *repo = array_at(scope->repos, 0);
    const Invocation *call = scope->call;
    const CommandTarget target = {.repo = scope->all_repos->items->len > 1 ? repo->repo : NULL,
                                  .config = call->database_path ? NULL : call->config_path,
                                  .database = call->database_path};

    return command_line(&target, command, change, branch, rest);
}

char *scope_suggest_remedy(const Scope *scope, const BackportRow *row, const Remedy *remedy)
{
    return remedy->git_line
               ? g_strdup(remedy->git_line)
               : scope_suggest(scope, remedy->verb, row_change(row), row->branch, remedy->options);
}
