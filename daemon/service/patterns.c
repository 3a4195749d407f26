#include "service/patterns.h"

#include "base/array.h"
#include "base/log.h"
#include "service/owner_search.h"
#include "store/queries.h"
#include "store/registry.h"
#include "text/rules.h"

/* A star changes the owner's list, so each hundred repositories cost a request. */
#define SEARCH_INTERVAL_MS ((uint64_t)10 * MINUTE * 1000)

struct Patterns {
    PollTools *tools;
    GPtrArray *repo_list;
    void (*changed)(void *scheduler);
    void *scheduler;
    uv_timer_t timer;
    guint next; /* the entry of the config that is being searched for */
    OwnerSearch *search;
    GError *failure;
    GHashTable *outcomes; /* by RepoSettings: as for store_save_pattern() */
};

static void search_on(Patterns *patterns);

static const RepoSettings *current(const Patterns *patterns)
{
    return array_at(patterns->tools->settings->repos, patterns->next);
}

static PolledRepo *find(const Patterns *patterns, const char *name)
{
    FOR_EACH (PolledRepo, polled, patterns->repo_list)
        if (g_ascii_strcasecmp(polled->name, name) == 0)
            return polled;
    return NULL;
}

static bool is_known(const char *name, void *context)
{
    return find(context, name) != NULL;
}

static void on_found(const char *name, void *context)
{
    const Patterns *patterns = context;
    PolledRepo *polled = find(patterns, name);

    if (!polled) {
        polled = repo_list_add(patterns->repo_list, name, current(patterns), patterns->scheduler);
        patterns->changed(patterns->scheduler);
    }
    polled->is_found = true;
}

static void drop_unfound(const Patterns *patterns, const RepoSettings *pattern, bool was_all_listed)
{
    for (guint i = patterns->repo_list->len; i > 0; i--) {
        PolledRepo *polled = array_at(patterns->repo_list, i - 1);
        const bool was_found = polled->is_found;

        polled->is_found = false;
        if (was_found || !was_all_listed || polled->settings != pattern)
            continue;
        log_message(LEVEL_NOTICE, "%s is archived, renamed or gone, and %s no longer takes it",
                    polled->name, pattern->name);
        poll_cancel(polled->poll);
        g_ptr_array_remove_index(patterns->repo_list, i - 1);
        /* One of them may be this one, under its new name. */
        FOR_EACH (PolledRepo, other, patterns->repo_list)
            other->is_duplicate = false;
    }
}

static void note_outcome(Patterns *patterns, const GError *error)
{
    const char *before = g_hash_table_lookup(patterns->outcomes, current(patterns));

    if (error && !(before && *before) && !patterns->tools->polls_once)
        log_event(LEVEL_WARNING, EVENT_SYNC, NULL, "no new repository is found: %s",
                  error->message);
    if (error && !patterns->failure)
        patterns->failure = g_error_copy(error);
    g_hash_table_insert(patterns->outcomes, (void *)current(patterns),
                        g_strdup(error ? error->message : ""));
    patterns->changed(patterns->scheduler);
}

static void on_ended(const GError *error, void *context)
{
    Patterns *patterns = context;
    const RepoSettings *pattern = current(patterns);

    patterns->search = NULL;
    g_assert(pattern);
    drop_unfound(patterns, pattern, !error);
    note_outcome(patterns, error);
    patterns->next++;
    search_on(patterns);
}

static void start_round(uv_timer_t *timer)
{
    Patterns *patterns = timer->data;

    g_clear_error(&patterns->failure);
    patterns->next = 0;
    search_on(patterns);
}

static void search_on(Patterns *patterns)
{
    const SearchWatcher watcher = {is_known, on_found, on_ended, patterns};

    for (; current(patterns); patterns->next++) {
        g_autoptr(GError) error = NULL;

        if (!repo_name_is_pattern(current(patterns)->name))
            continue;
        if (github_client_load_token(patterns->tools->client, &error)) {
            patterns->search = owner_search_start(patterns->tools, current(patterns), &watcher);
            return;
        }
        note_outcome(patterns, error);
    }
    if (!patterns->tools->polls_once)
        uv_timer_start(&patterns->timer, start_round, SEARCH_INTERVAL_MS, 0);
}

Patterns *patterns_start(PollTools *tools, GPtrArray *repo_list, void (*changed)(void *scheduler),
                         void *scheduler)
{
    Patterns *patterns = g_new(Patterns, 1);
    /* If that fails, so will all else, and the search finds them too. */
    g_autoptr(Records) stored = store_query_repos(tools->store, NULL, NULL);

    *patterns = (Patterns){tools,
                           repo_list,
                           changed,
                           scheduler,
                           .timer.data = patterns,
                           .outcomes = g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    FOR_EACH (const RepoRow, repo, stored ? stored->items : NULL) {
        const RepoSettings *entry = entry_for_repo(tools->settings, repo->repo);

        if (repo->tracked && entry && repo_name_is_pattern(entry->name))
            repo_list_add(repo_list, repo->repo, entry, scheduler);
    }
    uv_timer_init(tools->loop, &patterns->timer);
    start_round(&patterns->timer);
    return patterns;
}

static void on_closed(uv_handle_t *timer)
{
    Patterns *patterns = timer->data;

    g_clear_error(&patterns->failure);
    g_hash_table_unref(patterns->outcomes);
    g_free(patterns);
}

void patterns_close(Patterns *patterns)
{
    owner_search_cancel(patterns->search);
    uv_close((uv_handle_t *)&patterns->timer, on_closed);
}

bool patterns_register(const Patterns *patterns, RepoListScope scope, GError **error)
{
    Store *store = patterns->tools->store;
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

    FOR_EACH (const RepoSettings, entry, patterns->tools->settings->repos) {
        if (!repo_name_is_pattern(entry->name))
            continue;
        g_ptr_array_add(names, entry->name);
        if (!store_save_pattern(store, entry->name, g_hash_table_lookup(patterns->outcomes, entry),
                                error))
            return false;
    }
    return scope != REPO_LIST_WHOLE ||
           store_drop_other_patterns(store, (char **)names->pdata, error);
}

bool patterns_are_searched(const Patterns *patterns)
{
    return patterns->search != NULL;
}

const GError *patterns_failure(const Patterns *patterns)
{
    return patterns->failure;
}
