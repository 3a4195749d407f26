#include "cli/commands/scope.h"

#include "base/array.h"
#include "base/log.h"
#include "base/nearest.h"
#include "cli/commands/words.h"
#include "service/command_lines.h"
#include "service/find.h"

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

Scope *scope_open(const Invocation *call, StoreAccess access, GError **error)
{
    g_autoptr(Scope) scope = g_new0(Scope, 1);

    scope->call = call;
    if (!(scope->store = invocation_open_store(call, access, error)))
        return NULL;
    scope->txn = access == STORE_READ ? store_begin_read(scope->store, error)
                                      : store_begin(scope->store, error);
    return scope->txn && choose_repos(scope, error) ? g_steal_pointer(&scope) : NULL;
}

static void end_snapshot(Scope *scope)
{
    array_clear(&scope->repos);
    g_clear_pointer(&scope->all_repos, records_free);
    g_clear_pointer(&scope->txn, txn_free);
}

void scope_free(Scope *scope)
{
    if (!scope)
        return;
    end_snapshot(scope);
    store_free(scope->store);
    g_free(scope);
}

bool scope_refresh(Scope *scope, GError **error)
{
    end_snapshot(scope);
    scope->txn = store_begin_read(scope->store, error);
    return scope->txn && choose_repos(scope, error);
}

bool scope_narrow(Scope *scope, const char *repo_name, GError **error)
{
    if (!repo_name)
        return true;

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

const RepoRow *scope_one_repo(const Scope *scope, GError **error)
{
    const RepoRow *first = array_at(scope->repos, 0);

    if (scope->repos->len > 1) {
        error_set(error, ERROR_USAGE, "there are %u repositories: choose one, as in --repo %s",
                  scope->repos->len, first->repo);
        return NULL;
    }
    return scope_require_conclusions(scope, error) ? first : NULL;
}

bool scope_require_conclusions(const Scope *scope, GError **error)
{
    const RepoRow *first = array_at(scope->repos, 0);

    FOR_EACH (const RepoRow, repo, scope->repos)
        if (repo->analysed)
            return true;
    return error_set(error, ERROR_STALE, "the first sync of %s is incomplete%s%s", first->repo,
                     first->last_error ? ": " : "", first->last_error ? first->last_error : "");
}

void scope_warn_of_doubts(const Scope *scope)
{
    FOR_EACH (const RepoRow, repo, scope->repos) {
        g_autofree char *freshness = words_freshness(repo);
        const bool is_fresh = gate_judge_age(repo, DEFAULT_MAX_AGE) == AGE_FRESH;

        if (!repo->tracked)
            log_message(LEVEL_WARNING, "%s has left the config; it was %s", repo->repo, freshness);
        else if (repo->last_error)
            log_message(LEVEL_WARNING, "%s: %s; the last poll failed: %s", repo->repo, freshness,
                        repo->last_error);
        else if (!is_fresh || (!repo->complete && !store_has_owner(scope->store)))
            log_message(LEVEL_WARNING, "%s: %s", repo->repo, freshness);
        else if (repo->analysed && !repo->has_active_branch)
            log_message(LEVEL_WARNING, "%s has no active release branch, so nothing is wanted",
                        repo->repo);
    }
}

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
