#include "service/owner_search.h"

#include "base/array.h"
#include "store/registry.h"
#include "text/rules.h"

struct OwnerSearch {
    PollTools *tools;
    const RepoSettings *pattern;
    SearchWatcher watcher;
    Endpoint endpoint;
    GitHubCall *call;
    GitHubReply *page; /* of the owner's list */
    guint next;        /* the repository on it that is being looked at */
};

static void on_page(GitHubReply *answer, void *context);
static void on_branches(GitHubReply *answer, void *context);

static void search_free(OwnerSearch *search)
{
    github_reply_free(search->page);
    g_free(search);
}

/* `failure` is NULL if all went well. */
static void end(OwnerSearch *search, const GitHubReply *failure)
{
    const SearchWatcher watcher = search->watcher;
    g_autoptr(GError) error = NULL;

    if (failure)
        error_set(&error, ERROR_FAILED, "%s cannot be listed: %s", search->pattern->name,
                  failure->message);
    search_free(search);
    watcher.ended(error, watcher.context);
}

static void fetch_page(OwnerSearch *search)
{
    GitHubRequest request = {.endpoint = search->endpoint, .repo = search->pattern->name};

    if (search->page) {
        request.url = search->page->next_url;
        request.trail = search->page->trail;
    }
    search->call = github_fetch(search->tools->client, &request, on_page, search);
}

/* A line comes with a push, or with another rule. In case GitHub does not date it, each full
 * reading looks again. The caller owns the result. */
static char *describe_sight(const OwnerSearch *search, const Repository *repo)
{
    g_autofree char *policy = policy_to_json(search->pattern->policy);
    g_autofree char *all =
        g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT " %s", repo->pushed_at,
                        timestamp_now() / search->tools->settings->reconcile_interval, policy);

    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, all, -1);
}

/* That memory only saves requests, so neither of these minds a database that fails. */
static bool is_known_lineless(const OwnerSearch *search, const Repository *repo)
{
    g_autofree char *sight = describe_sight(search, repo);
    bool is_lineless = false;

    return store_is_lineless(search->tools->store, repo->name, sight, &is_lineless, NULL) &&
           is_lineless;
}

static bool remember_lineless(const OwnerSearch *search, const Repository *repo)
{
    g_autofree char *sight = describe_sight(search, repo);
    g_autoptr(GError) error = NULL;
    g_autoptr(Txn) txn = poll_tools_begin(search->tools, &error);

    return txn && store_save_lineless(search->tools->store, repo->name, sight, &error) &&
           txn_commit(txn, &error);
}

static void go_on(OwnerSearch *search)
{
    const SearchWatcher *watcher = &search->watcher;

    for (const Repository *repo; (repo = array_at(search->page->repositories, search->next));
         search->next++) {
        if (repo->is_fork || repo->is_archived ||
            entry_for_repo(search->tools->settings, repo->name) != search->pattern)
            continue;
        if (watcher->is_known(repo->name, watcher->context)) {
            watcher->found(repo->name, watcher->context);
        } else if (!is_known_lineless(search, repo)) {
            search->call = github_fetch(
                search->tools->client,
                &(GitHubRequest){ENDPOINT_MATCHING_REFS, .repo = repo->name, .ref = "heads/"},
                on_branches, search);
            return;
        }
    }
    if (search->page->next_url)
        fetch_page(search);
    else
        end(search, NULL);
}

/* One that cannot be read is taken, so that its poll raises an alert. */
static void on_branches(GitHubReply *answer, void *context)
{
    g_autoptr(GitHubReply) reply = answer;
    OwnerSearch *search = context;

    if (reply->outcome == REPLY_CANCELLED)
        return;

    const Repository *repo = array_at(search->page->repositories, search->next++);
    bool is_taken =
        reply->outcome == REPLY_OK ? reply->next_url != NULL : reply->status != HTTP_CONFLICT;
    FOR_EACH (const Ref, branch, reply->outcome == REPLY_OK ? reply->refs : NULL)
        is_taken |= !g_str_equal(branch->name, repo->default_branch) &&
                    policy_may_track(search->pattern->policy, branch->name);
    if (is_taken)
        search->watcher.found(repo->name, search->watcher.context);
    else
        remember_lineless(search, repo);
    go_on(search);
}

static void on_page(GitHubReply *answer, void *context)
{
    g_autoptr(GitHubReply) reply = answer;
    OwnerSearch *search = context;

    if (reply->outcome == REPLY_OK) {
        github_reply_free(search->page);
        search->page = g_steal_pointer(&reply);
        search->next = 0;
        go_on(search);
    } else if (reply->status == HTTP_NOT_FOUND && search->endpoint == ENDPOINT_ORG_REPOS &&
               !search->page) {
        search->endpoint = ENDPOINT_USER_REPOS;
        fetch_page(search);
    } else if (reply->outcome != REPLY_CANCELLED) {
        end(search, reply);
    }
}

OwnerSearch *owner_search_start(PollTools *tools, const RepoSettings *pattern,
                                const SearchWatcher *watcher)
{
    OwnerSearch *search = g_new(OwnerSearch, 1);

    *search = (OwnerSearch){tools, pattern, *watcher,
                            .endpoint = tools->settings->github.app_id ? ENDPOINT_APP_REPOS
                                                                       : ENDPOINT_ORG_REPOS};
    fetch_page(search);
    return search;
}

void owner_search_cancel(OwnerSearch *search)
{
    if (!search)
        return;
    github_cancel(search->call);
    search_free(search);
}
