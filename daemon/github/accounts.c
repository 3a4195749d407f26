#include "github/accounts.h"

#include <inttypes.h>

#include "base/array.h"
#include "base/log.h"
#include "github/credentials.h"

/* An installation's token lasts an hour. A request, or a fetch by git, needs some of that. */
#define RENEW_BEFORE_END (10 * MINUTE)

struct Accounts {
    const GitHubSettings *settings;
    GPtrArray *all;      /* of Account: first the token's or the app's, then the installations */
    GHashTable *by_repo; /* owner/name to its installation */
    AppKey *key;
    char *app_login;
    Duration github_is_ahead; /* of the local clock */
};

static void account_free(void *pointer)
{
    Account *account = pointer;

    throttle_clear(&account->throttle);
    g_free(account->token);
    g_free(account);
}

static Account *account_of(Accounts *accounts, int64_t installation)
{
    FOR_EACH (Account, account, accounts->all)
        if (account->installation == installation)
            return account;

    Account *account = g_new0(Account, 1);
    account->installation = installation;
    g_ptr_array_add(accounts->all, account);
    return account;
}

Accounts *accounts_new(const GitHubSettings *settings)
{
    Accounts *accounts = g_new(Accounts, 1);

    *accounts = (Accounts){.settings = settings,
                           .all = g_ptr_array_new_with_free_func(account_free),
                           .by_repo = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    account_of(accounts, 0);
    return accounts;
}

void accounts_free(Accounts *accounts)
{
    g_hash_table_unref(accounts->by_repo);
    g_ptr_array_unref(accounts->all);
    app_key_free(accounts->key);
    g_free(accounts->app_login);
    g_free(accounts);
}

static bool load_key(Accounts *accounts, GError **error)
{
    AppKey *key = app_key_load(accounts->settings->app_key_file, error);

    if (!key)
        return false;
    if (!app_key_equal(key, accounts->key))
        throttle_clear(&account_of(accounts, 0)->throttle);
    app_key_free(accounts->key);
    accounts->key = key;
    return true;
}

static bool load_token(Accounts *accounts, GError **error)
{
    Account *account = account_of(accounts, 0);
    g_autofree char *token = NULL;

    if (!token_find(accounts->settings->token_file, &token, error))
        return false;
    if (g_strcmp0(token, account->token) != 0) {
        g_free(account->token);
        account->token = g_steal_pointer(&token);
        account->warnings.token_warned_at = 0;
        throttle_clear(&account->throttle);
    }
    return true;
}

bool accounts_load(Accounts *accounts, GError **error)
{
    return accounts->settings->app_id ? load_key(accounts, error) : load_token(accounts, error);
}

const GPtrArray *accounts_list(const Accounts *accounts)
{
    return accounts->all;
}

static bool goes_as_installation(const Accounts *accounts, Endpoint endpoint)
{
    return accounts->settings->app_id && !endpoint_is_the_apps(endpoint);
}

Account *accounts_find(const Accounts *accounts, Endpoint endpoint, const char *repo)
{
    return goes_as_installation(accounts, endpoint) ? g_hash_table_lookup(accounts->by_repo, repo)
                                                    : array_at(accounts->all, 0);
}

const char *accounts_app_login(const Accounts *accounts)
{
    return accounts->app_login;
}

bool accounts_are_ready(const Accounts *accounts, Endpoint endpoint, const char *repo, uint64_t now,
                        GitHubRequest *first)
{
    const Account *account = accounts_find(accounts, endpoint, repo);

    if (!goes_as_installation(accounts, endpoint) || (account && now < account->renew_at))
        return true;
    *first = (GitHubRequest){.endpoint = account ? ENDPOINT_ACCESS_TOKEN : ENDPOINT_INSTALLATION,
                             .repo = repo,
                             .installation = account ? account->installation : 0};
    return false;
}

char *accounts_bearer(const Accounts *accounts, const Account *account)
{
    if (!accounts->key || account->installation)
        return g_strdup(account->token);
    return app_key_sign(accounts->key, accounts->settings->app_id,
                        timestamp_now() + accounts->github_is_ahead);
}

static void take_token(const Accounts *accounts, Account *account, const GitHubReply *reply,
                       uint64_t now)
{
    const Duration lifetime =
        CLAMP(reply->token_expires_at - (timestamp_now() + accounts->github_is_ahead), 1, HOUR);

    g_free(account->token);
    account->token = g_strdup(reply->token);
    account->renew_at = now + (uint64_t)MAX((lifetime - RENEW_BEFORE_END) * 1000, lifetime * 500);
}

void accounts_observe(Accounts *accounts, Endpoint endpoint, const char *repo,
                      const GitHubReply *reply, uint64_t now)
{
    if (!accounts->settings->app_id)
        return;

    Account *installation = g_hash_table_lookup(accounts->by_repo, repo);
    if (reply->date)
        accounts->github_is_ahead = reply->date - timestamp_now();
    if (reply->outcome == REPLY_OK && endpoint == ENDPOINT_INSTALLATION) {
        g_hash_table_insert(accounts->by_repo, g_strdup(repo),
                            account_of(accounts, reply->installation));
        g_free(accounts->app_login);
        accounts->app_login = g_strdup(reply->login);
    } else if (reply->outcome == REPLY_OK && endpoint == ENDPOINT_ACCESS_TOKEN && installation) {
        take_token(accounts, installation, reply, now);
    } else if (reply->status == HTTP_NOT_FOUND &&
               (endpoint == ENDPOINT_ACCESS_TOKEN || endpoint == ENDPOINT_REPOSITORY)) {
        /* The app was installed anew, or the repository has moved to another owner. */
        g_hash_table_remove(accounts->by_repo, repo);
    }
}

bool accounts_replace_token(Accounts *accounts, Account *account, const char *sent)
{
    if (account->installation) {
        account->renew_at = 0;
        return true;
    }
    /* The app signs anew each time, and by now it knows GitHub's clock. */
    return accounts_load(accounts, NULL) &&
           (accounts->key || (account->token && g_strcmp0(account->token, sent) != 0));
}

static GitHubStatus status_of(const Accounts *accounts, const Account *account, uint64_t now)
{
    const Throttle *throttle = account ? &account->throttle : &(const Throttle){0};
    const uint64_t opens_at = MAX(throttle_opens_at(throttle, PRIORITY_POLL), now);

    return (GitHubStatus){.has_token = accounts->key || (account && account->token),
                          .rate = throttle->rate,
                          .paused_for = (Duration)(opens_at - now + 999) / 1000,
                          .is_spent = throttle_spent_until(throttle) > now};
}

static bool is_worse_off(GitHubStatus one, GitHubStatus other)
{
    if (one.paused_for != other.paused_for)
        return one.paused_for > other.paused_for;
    return one.rate.limit && (!other.rate.limit || one.rate.remaining < other.rate.remaining);
}

GitHubStatus accounts_status(const Accounts *accounts, const char *repo, uint64_t now)
{
    if (repo)
        return status_of(accounts, accounts_find(accounts, ENDPOINT_REPOSITORY, repo), now);

    GitHubStatus worst = status_of(accounts, array_at(accounts->all, 0), now);
    FOR_EACH (const Account, account, accounts->all) {
        const GitHubStatus status = status_of(accounts, account, now);

        if (is_worse_off(status, worst))
            worst = status;
    }
    return worst;
}

void accounts_log_pause(const Accounts *accounts, const Account *account, uint64_t now)
{
    const GitHubStatus status = status_of(accounts, account, now);
    g_autofree char *whose =
        account->installation
            ? g_strdup_printf("the app's installation %" PRId64 ": ", account->installation)
            : g_strdup("");

    if (status.is_spent)
        log_message(LEVEL_NOTICE, "%sGitHub's rate limit of %d requests is used up%s: waiting %s%s",
                    whose, status.rate.limit,
                    status.rate.remaining ? ", but for a tenth that is left to others" : "",
                    duration_format(status.paused_for).text,
                    status.has_token ? ""
                                     : "; a token, in github.token_file or $GH_TOKEN, "
                                       "raises the limit");
    else
        log_message(LEVEL_NOTICE, "%sGitHub's secondary rate limit asks for a pause: waiting %s",
                    whose, duration_format(status.paused_for).text);
}
