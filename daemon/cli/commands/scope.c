#include "cli/commands/scope.h"

#include "base/array.h"
#include "base/escape.h"
#include "base/log.h"
#include "cli/commands/words.h"

static bool fail_on_unknown_repo(const Scope *scope, const char *name, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    FOR_EACH (const RepoRow, repo, scope->all_repos->items)
        array_add(&names, repo->repo);
    g_autofree char *hint = words_hint(name, names);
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
        if (repo->judged)
            return true;
    return error_set(error, ERROR_STALE, "the first sync of %s is incomplete%s%s", first->repo,
                     first->last_error ? ": " : "", first->last_error ? first->last_error : "");
}

void scope_warn_of_doubts(const Scope *scope)
{
    FOR_EACH (const RepoRow, repo, scope->repos) {
        g_autofree char *freshness = words_freshness(repo);
        const Duration age = timestamp_now() - repo->last_success_at;

        if (!repo->tracked)
            log_message(LEVEL_WARNING, "%s has left the config; it was %s", repo->repo, freshness);
        else if (repo->last_error)
            log_message(LEVEL_WARNING, "%s: %s; the last poll failed: %s", repo->repo, freshness,
                        repo->last_error);
        else if (age >= DEFAULT_MAX_AGE || (!repo->complete && !store_has_owner(scope->store)))
            log_message(LEVEL_WARNING, "%s: %s", repo->repo, freshness);
        else if (repo->judged && !repo->has_active_branch)
            log_message(LEVEL_WARNING, "%s has no active release branch, so nothing is wanted",
                        repo->repo);
    }
}

static GPtrArray *list_names(const Scope *scope, NameKind kind, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    FOR_EACH (const RepoRow, repo, scope->repos)
        if (!store_query_names(scope->store, repo->id, kind, names, error))
            return NULL;
    return g_steal_pointer(&names);
}

static bool has_name(GPtrArray *names, const char *name)
{
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

bool scope_require_branch(const Scope *scope, const char *name, GError **error)
{
    g_autoptr(GPtrArray) tracked = list_names(scope, NAMES_OF_RELEASE_BRANCHES, error);

    if (!tracked || has_name(tracked, name))
        return tracked != NULL;

    g_autoptr(GPtrArray) existing = list_names(scope, NAMES_OF_BRANCHES, error);
    if (!existing)
        return false;
    FOR_EACH (const RepoRow, repo, scope->repos)
        if (g_strcmp0(repo->default_branch, name) == 0)
            return error_set(error, ERROR_USAGE, "%s is the default branch, not a release branch",
                             name);
    if (has_name(existing, name))
        return error_set(error, ERROR_USAGE,
                         "the branch %s is not tracked: list it under `branches` in the config",
                         name);

    g_autofree char *hint = words_hint(name, tracked);
    return error_set(error, ERROR_USAGE, "there is no release branch '%s'%s", name,
                     *hint ? hint : "; `backportd status` lists them");
}

bool scope_require_tag(const Scope *scope, const char *name, GError **error)
{
    g_autoptr(GPtrArray) tags = list_names(scope, NAMES_OF_TAGS, error);

    if (!tags || has_name(tags, name))
        return tags != NULL;

    g_autofree char *hint = words_hint(name, tags);
    return error_set(error, ERROR_USAGE, "there is no tag '%s'%s", name, hint);
}

Records *scope_require_pull(const Scope *scope, int pr, GError **error)
{
    const RepoRow *repo = array_at(scope->repos, 0);
    g_autoptr(Records) pulls = store_query_pull(scope->store, repo->id, pr, error);

    if (!pulls || pulls->items->len)
        return g_steal_pointer(&pulls);
    error_set(error, ERROR_USAGE,
              "%s has no known PR #%d: it may be an issue, newer than the last poll, or older than "
              "`since`",
              repo->repo, pr);
    return NULL;
}

/* `option` may be "", and a NULL `value` adds nothing. */
static void append_word(GString *line, const char *option, const char *value)
{
    g_autofree char *quoted = value ? escape_shell(value) : NULL;

    if (quoted)
        g_string_append_printf(line, " %s%s", option, quoted);
}

char *scope_suggest(const Scope *scope, const char *command, int pr, const char *branch,
                    const char *rest)
{
    const RepoRow *repo = array_at(scope->repos, 0);
    const Invocation *call = scope->call;
    GString *line = g_string_new(NULL);

    g_string_printf(line, "backportd %s %d", command, pr);
    append_word(line, "", branch);
    if (rest)
        g_string_append_printf(line, " %s", rest);
    append_word(line, "--repo ", scope->all_repos->items->len > 1 ? repo->repo : NULL);
    append_word(line, "--config ", call->database_path ? NULL : call->config_path);
    append_word(line, "--database ", call->database_path);
    return g_string_free(line, FALSE);
}

char *scope_suggest_link(const Scope *scope, const BackportRow *row)
{
    if ((row->state != STATE_LIKELY && row->state != STATE_DONE) ||
        (!row->backport_pr && !row->backport_sha))
        return NULL;

    g_autofree char *target =
        row->backport_pr ? g_strdup_printf("--to %d", row->backport_pr)
                         : g_strdup_printf("--to %.*s", SHORT_SHA_LENGTH, row->backport_sha);
    return scope_suggest(scope, "link", row->pr, row->branch, target);
}
