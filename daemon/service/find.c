#include "service/find.h"

#include <string.h>

#include "base/array.h"
#include "base/nearest.h"
#include "store/decisions.h"
#include "text/advisories.h"
#include "text/pattern.h"

#define REPO "([\\w.-]+/[\\w.-]+)"
#define NUMBER "([0-9]{1,9})"
#define HASH "([0-9a-f]{4,64})" /* git too wants four digits */
#define NONE "()"
#define URL(path) "(?:\\S+/)?" REPO path "(?:[/?#]\\S*)?"

enum {
    GROUP_REPO = 1,
    GROUP_NUMBER,
    GROUP_HASH
};

// clang-format off
static FixedPattern CHANGE_NAME = {.source = "(?i)^(?|"
    URL("/pull/" NUMBER) "|" REPO "?#" NUMBER "|"
    /* Fewer than seven digits, with no letter among them, are a number. More may be either. */
    NONE "([0-9]{1,6})|" NONE "(?=" NUMBER "$)" HASH "|"
    URL("/commit/" NONE HASH) "|(?:" REPO "@)?" NONE HASH ")$"};
// clang-format on

/* Owns its strings. One that is absent is NULL, and an absent number is -1. */
typedef struct {
    char *repo;
    int number;
    char *hash; /* lowercase */
} TypedChange;

static void typed_change_clear(TypedChange *change)
{
    g_free(change->repo);
    g_free(change->hash);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TypedChange, typed_change_clear)

static bool parse_change(const char *text, TypedChange *change, GError **error)
{
    PatternMatch match;

    if (!pattern_in(&CHANGE_NAME, span_of(text), &match))
        return error_set(error, ERROR_USAGE,
                         "'%s' is not a PR or a commit: write its number, its hash, its URL or the "
                         "id of an advisory",
                         text);

    const Span repo = match.groups[GROUP_REPO], number = match.groups[GROUP_NUMBER],
               hash = match.groups[GROUP_HASH];
    change->repo = repo.length ? span_dup(repo) : NULL;
    change->number = number.length ? (int)g_ascii_strtoll(number.start, NULL, 10) : -1;
    change->hash = hash.length ? g_ascii_strdown(hash.start, (gssize)hash.length) : NULL;
    return true;
}

char *find_named_repo(const char *typed)
{
    g_auto(TypedChange) change = {0};

    return parse_change(typed, &change, NULL) ? g_steal_pointer(&change.repo) : NULL;
}

static bool parse_own_change(Store *store, RepoId repo, const char *text, TypedChange *change,
                             GError **error)
{
    if (!parse_change(text, change, error))
        return false;
    if (!change->repo)
        return true;

    g_autoptr(Records) found = store_query_repos(store, change->repo, error);
    if (!found)
        return false;

    const RepoRow *named = array_at(found->items, 0);
    return (named && named->id == repo) ||
           error_set(error, ERROR_USAGE, "%s belongs to another repository", text);
}

static ChangeId find_pull(Store *store, RepoId repo, int number, GError **error)
{
    ChangeId change = 0;

    if (store_find_change_by_number(store, repo, number, &change, error) && !change)
        error_set(error, ERROR_USAGE,
                  "there is no known PR #%d: it may be an issue, newer than the last poll, or "
                  "older than `since`",
                  number);
    return change;
}

static ChangeId find_pull_or_commit(Store *store, RepoId repo, const char *typed, GError **error)
{
    g_auto(TypedChange) name = {0};
    ChangeId change = 0;
    bool is_ambiguous = false;

    if (!parse_own_change(store, repo, typed, &name, error) ||
        (name.hash &&
         !store_find_change_by_hash(store, repo, name.hash, &change, &is_ambiguous, error)))
        return 0;
    if (is_ambiguous) {
        error_set(error, ERROR_USAGE, "several commits start with %s: give more digits", name.hash);
        return 0;
    }
    if (!change && name.number >= 0)
        return find_pull(store, repo, name.number, error);
    if (!change)
        error_set(error, ERROR_USAGE,
                  "there is no known commit %s: it may be on no tracked branch, newer than the "
                  "last poll, or older than `since`",
                  name.hash);
    return change;
}

char *find_named_advisory(const char *typed)
{
    const char *last_slash = strrchr(typed, '/');

    return advisory_id_read(last_slash && strstr(typed, "://") ? last_slash + 1 : typed);
}

GArray *find_changes(Store *store, RepoId repo, const char *typed, GError **error)
{
    g_autofree char *id = find_named_advisory(typed);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(ChangeId));
    const ChangeId change = id ? 0 : find_pull_or_commit(store, repo, typed, error);

    if (change)
        g_array_append_val(changes, change);
    if (id && store_find_changes_by_advisory(store, repo, id, changes, error) && !changes->len)
        error_set(error, ERROR_USAGE,
                  "no known change fixes %s: its fix may not name it, or be older than `since`. "
                  "Give the PR or the hash",
                  id);
    return changes->len ? g_steal_pointer(&changes) : NULL;
}

ChangeId find_change(Store *store, RepoId repo, const char *typed, GError **error)
{
    g_autoptr(GArray) changes = find_changes(store, repo, typed, error);

    if (changes && changes->len > 1)
        error_set(error, ERROR_USAGE, "%u changes fix %s: name one of them", changes->len, typed);
    return changes && changes->len == 1 ? g_array_index(changes, ChangeId, 0) : 0;
}

static char *find_commit_on_branch(Store *store, RepoId repo, const char *branch,
                                   const char *prefix, GError **error)
{
    g_autoptr(GPtrArray) shas = g_ptr_array_new_with_free_func(g_free);

    if (!store_find_commits_on_branch(store, repo, branch, prefix, shas, error))
        return NULL;
    if (shas->len == 1)
        return g_strdup(array_at(shas, 0));
    if (shas->len)
        error_set(error, ERROR_USAGE, "several commits on %s start with %s: give more digits",
                  branch, prefix);
    else
        error_set(error, ERROR_USAGE, "%s has no commit %s after its cut, as of the last poll",
                  branch, prefix);
    return NULL;
}

static bool require_pull_to_branch(Store *store, RepoId repo, const char *branch, int number,
                                   GError **error)
{
    const ChangeId change = find_pull(store, repo, number, error);
    g_autoptr(Records) found = change ? store_query_change(store, change, error) : NULL;
    bool is_on_branch = false;

    if (!found || !store_change_is_on_branch(store, repo, branch, change, &is_on_branch, error))
        return false;
    if (is_on_branch)
        return true;

    const ChangeRow *pull = array_at(found->items, 0);
    if (g_strcmp0(pull->base, branch) != 0)
        return error_set(error, ERROR_USAGE, "#%d is a PR to %s, not to %s", number, pull->base,
                         branch);
    return pull->state != PULL_CLOSED ||
           error_set(error, ERROR_USAGE, "#%d was closed unmerged, so it carries nothing", number);
}

char *find_backport(Store *store, RepoId repo, const char *branch, const char *typed,
                    GError **error)
{
    g_auto(TypedChange) name = {0};

    if (!parse_own_change(store, repo, typed, &name, error))
        return NULL;
    if (name.hash)
        return find_commit_on_branch(store, repo, branch, name.hash, error);
    return require_pull_to_branch(store, repo, branch, name.number, error)
               ? g_strdup_printf("%d", name.number)
               : NULL;
}

static GPtrArray *list_names(Store *store, const RepoId *repos, size_t n_repos, NameKind kind,
                             GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

    for (size_t i = 0; i < n_repos; i++)
        if (!store_query_names(store, repos[i], kind, names, error))
            return NULL;
    return g_steal_pointer(&names);
}

static bool has_name(GPtrArray *names, const char *name)
{
    return g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL);
}

bool find_branch(Store *store, const RepoId *repos, size_t n_repos, const char *name,
                 GError **error)
{
    g_autoptr(GPtrArray) tracked =
        list_names(store, repos, n_repos, NAMES_OF_TRACKED_BRANCHES, error);

    if (!tracked || has_name(tracked, name))
        return tracked != NULL;

    g_autoptr(GPtrArray) existing = list_names(store, repos, n_repos, NAMES_OF_BRANCHES, error);
    if (!existing)
        return false;
    if (has_name(existing, name))
        return error_set(error, ERROR_USAGE,
                         "the branch %s is not tracked: list it under `branches` in the config",
                         name);

    g_autofree char *hint = nearest_hint(name, tracked);
    return error_set(error, ERROR_USAGE, "there is no release branch '%s'%s", name,
                     *hint ? hint : "; `backportd status` lists them");
}
