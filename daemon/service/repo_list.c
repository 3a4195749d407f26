#include "service/repo_list.h"

#include "base/array.h"
#include "base/log.h"
#include "service/alert_lines.h"
#include "store/alerts.h"
#include "store/registry.h"

static void polled_repo_free(void *polled)
{
    g_free(((PolledRepo *)polled)->name);
    g_free(polled);
}

PolledRepo *repo_list_add(GPtrArray *repo_list, const char *name, const RepoSettings *entry,
                          void *scheduler)
{
    PolledRepo *polled = g_new(PolledRepo, 1);

    *polled = (PolledRepo){.name = g_strdup(name), .settings = entry, .scheduler = scheduler};
    g_ptr_array_add(repo_list, polled);
    return polled;
}

GPtrArray *repo_list_new(const PollSettings *settings, void *scheduler)
{
    GPtrArray *repo_list = g_ptr_array_new_with_free_func(polled_repo_free);

    FOR_EACH (const RepoSettings, entry, settings->repos)
        if (!repo_name_is_pattern(entry->name))
            repo_list_add(repo_list, entry->name, entry, scheduler);
    return repo_list;
}

static const PolledRepo *find_by_id(const GPtrArray *repo_list, RepoId id)
{
    FOR_EACH (const PolledRepo, polled, repo_list)
        if (polled->id == id)
            return polled;
    return NULL;
}

static bool register_one(const GPtrArray *repo_list, PolledRepo *polled, RepoListScope scope,
                         Store *store, GError **error)
{
    RepoId id = 0;

    if (!store_register_repo(store, polled->name, &id, error))
        return false;

    const PolledRepo *twin = find_by_id(repo_list, id);
    if (twin) {
        if (!repo_name_is_pattern(polled->settings->name))
            log_event(
                LEVEL_WARNING, EVENT_BAD_CONFIG, &(LogFields){.repo = polled->name},
                "%s and %s are one repository, which was renamed. The entry for %s is ignored: "
                "remove one of them from the config",
                twin->name, polled->name, polled->name);
        polled->is_duplicate = true;
        polled->is_uncertain = false;
        return true;
    }

    if (!store_track_repo(store, id,
                          scope == REPO_LIST_NAMES_ALONE ? NULL : polled->settings->policy, error))
        return false;
    g_autoptr(RepoState) state = store_read_repo_state(store, id, error);
    if (!state)
        return false;
    polled->id = id;
    polled->is_uncertain = !state->github_id;
    polled->is_imported = state->is_imported;
    polled->last_success_at = state->last_success_at;
    return true;
}

bool repo_list_register(GPtrArray *repo_list, RepoListScope scope, Store *store, GError **error)
{
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(RepoId));

    FOR_EACH (PolledRepo, polled, repo_list) {
        if (!polled->id && !polled->is_duplicate &&
            !register_one(repo_list, polled, scope, store, error))
            return false;
        g_array_append_val(ids, polled->id);
    }
    return scope != REPO_LIST_WHOLE || store_untrack_other_repos(store, ids, error);
}

void repo_list_forget_ids(GPtrArray *repo_list)
{
    FOR_EACH (PolledRepo, polled, repo_list)
        if (!polled->poll)
            polled->id = 0;
}

bool repo_list_resolve_untracked(Store *store, GError **error)
{
    g_autoptr(GArray) repos = store_list_untracked_with_alerts(store, error);

    for (guint i = 0; repos && i < repos->len; i++) {
        const RepoId repo = g_array_index(repos, RepoId, i);

        if (!store_resolve_sync_alert(store, repo, "untracked", timestamp_now(), error) ||
            !store_settle_alerts(store, repo, error) ||
            !store_tell_alerts(store, repo, log_alert, error))
            return false;
    }
    return repos != NULL;
}
