/* A call is in one of the client's queues from github_fetch() until it calls back:
 *
 *     parked <--it lacks a token--> waiting[priority] --send_call--> sending --> finished
 *                                          ^-- a retry, a redirect or a rate limit --'
 *
 * A call that waits to be tried again holds no place among those being sent, so it delays no
 * other. Sending starts only from the timer, which keeps callbacks out of github_fetch(). An app's
 * token is looked at only then, so no wait can outlast it. */
#include "github/client.h"

#include <string.h>

#include "base/array.h"
#include "base/log.h"
#include "github/accounts.h"
#include "github/call.h"
#include "github/waits.h"
#include "net/url.h"

#define NEVER UINT64_MAX
/* Polls go first, but not always: many repositories can keep the queue full of them. */
#define MAX_IMPORT_YIELDS 8
/* GitHub gives up work on a request after ten seconds. One that is out for longer is stuck, and
 * gives its place to the next while it waits for its timeout; sooner if that is short. */
#define OVERDUE_AFTER(timeout) CLAMP((timeout) / 6, 2, 10)

struct GitHubClient {
    Http *http;
    uv_timer_t timer;
    bool in_timer, closing;

    GitHubSettings settings;
    Accounts *accounts;

    GQueue waiting[PRIORITY_COUNT], sending, parked; /* of GitHubCall */
    unsigned import_yields;
    GitHubCall *sign_in; /* asks for what the first parked call lacks; the others wait their turn */
    char *sign_in_repo;

    void (*pause_changed)(void *context);
    void *pause_context;
};

static void on_timer(uv_timer_t *timer);

static uint64_t now_of(const GitHubClient *client)
{
    uv_update_time(client->timer.loop);
    return uv_now(client->timer.loop);
}

static void wake_after(GitHubClient *client, uint64_t milliseconds)
{
    /* A timer that is set to 0 from its own callback runs again with no I/O in between. */
    if (!client->closing)
        uv_timer_start(&client->timer, on_timer, MAX(milliseconds, client->in_timer ? 1 : 0), 0);
}

static void finish_unsent(GitHubCall *call, GitHubReply reply, const char *message)
{
    reply.message = g_strdup(message);
    wake_after(call->client, 0);
    call_finish(call, g_memdup2(&reply, sizeof reply));
}

static Account *account_of(const GitHubCall *call)
{
    return accounts_find(call->client->accounts, call->endpoint, call->repo);
}

/* Gives what to do now. A rejected token is replaced once, if there is another, before it rests. */
static RetryAction tell_account(GitHubCall *call, const HttpResponse *response,
                                const GitHubReply *reply, RetryAction action)
{
    GitHubClient *client = call->client;
    Account *account = account_of(call);

    accounts_observe(client->accounts, call->endpoint, call->repo, reply, now_of(client));
    if (!account ||
        (!endpoint_is_the_apps(call->endpoint) && g_strcmp0(call->token, account->token) != 0))
        return action == RETRY_NEW_TOKEN ? RETRY_AS_IS : action; /* it was replaced on the way */
    if (action == RETRY_NEW_TOKEN && !call->has_replaced_token &&
        accounts_replace_token(client->accounts, account, call->token)) {
        call->has_replaced_token = true;
        return RETRY_AS_IS;
    }
    throttle_observe(&account->throttle, response, reply, action, now_of(client));
    expiry_warn(&account->warnings, response, account->token);
    return action;
}

static void on_response(const HttpResponse *response, void *context)
{
    GitHubCall *call = context;
    GitHubClient *client = call->client;
    RetryAction action = RETRY_NONE;
    g_autoptr(GitHubReply) reply = call_check(call, response, &action);

    call->transfer = NULL;
    reply->was_redirected = call->attempts.redirects > 0;
    wake_after(client, 0);
    action = tell_account(call, response, reply, action);
    if (!attempts_continue(&call->attempts, action, reply, call->page_size)) {
        call_finish(call, g_steal_pointer(&reply));
        return;
    }
    /* A busy server holds back this call alone. */
    const Duration asked_for = action == RETRY_LIGHTEN ? waits_pause(response, 0) : 0;
    call->not_before = now_of(client) + MAX(call->attempts.delay_ms, (uint64_t)asked_for * 1000);
    call_move(call, &client->waiting[call->priority]);
}

/* Its failure is that of its repository's calls, but not its status: a 404 for the installation
 * must not pass for one about a PR. */
static void on_signed_in(GitHubReply *answer, void *context)
{
    g_autoptr(GitHubReply) reply = answer;
    GitHubClient *client = context;
    g_autofree char *repo = g_steal_pointer(&client->sign_in_repo);
    const bool has_failed = reply->outcome != REPLY_OK && reply->outcome != REPLY_CANCELLED;
    const GitHubReply failure = {.outcome =
                                     reply->outcome == REPLY_FAILED ? REPLY_FAILED : REPLY_REFUSED,
                                 .date = reply->date};
    GitHubCall *call = NULL;

    client->sign_in = NULL;
    while ((call = g_queue_peek_head(&client->parked))) {
        if (has_failed && g_str_equal(call->repo, repo))
            finish_unsent(call, failure, reply->message);
        else
            call_move(call, &client->waiting[call->priority]);
    }
}

static void park(GitHubCall *call, const GitHubRequest *first)
{
    GitHubClient *client = call->client;

    call_move(call, &client->parked);
    if (client->sign_in)
        return;
    client->sign_in_repo = g_strdup(call->repo);
    client->sign_in = github_fetch(client, first, on_signed_in, client);
}

/* The one place from which a token leaves, so the origin is checked here whatever came before. */
static void send_call(GitHubCall *call, uint64_t now)
{
    GitHubClient *client = call->client;
    Account *account = account_of(call);
    const char *app_login = accounts_app_login(client->accounts);
    GitHubRequest first;

    if (!github_client_accepts_url(client, call->attempts.url)) {
        finish_unsent(call, (GitHubReply){.outcome = REPLY_REFUSED},
                      "a request was for another origin than github.api_url, and was not sent");
    } else if (account && now < account->throttle.rejected_until) {
        finish_unsent(call, (GitHubReply){.outcome = REPLY_REFUSED, .status = HTTP_UNAUTHORIZED},
                      account->throttle.rejection);
    } else if (!accounts_are_ready(client->accounts, call->endpoint, call->repo, now, &first)) {
        park(call, &first);
    } else if (call->endpoint == ENDPOINT_IDENTITY && app_login) {
        finish_unsent(call, (GitHubReply){.outcome = REPLY_OK, .login = g_strdup(app_login)}, NULL);
    } else if (call_writes(call) &&
               !write_pace_take(&account->write_pace, call->endpoint == ENDPOINT_CREATE_STATUS,
                                now)) {
        finish_unsent(call, (GitHubReply){.outcome = REPLY_FAILED},
                      "GitHub allows no more writes this hour: the rest are left to a later poll");
    } else {
        throttle_note_request(&account->throttle, call->priority, now);
        g_free(call->token);
        call->token = accounts_bearer(client->accounts, account);
        call->overdue_at = now + (uint64_t)OVERDUE_AFTER(client->settings.timeout) * 1000;
        call_move(call, &client->sending);
        call_send(call, client->http, &client->settings, on_response);
    }
}

static uint64_t ready_at(const GitHubCall *call)
{
    const Account *account = account_of(call);

    if (!account)
        return call->not_before;

    if (!call_writes(call))
        return MAX(call->not_before, throttle_opens_at(&account->throttle, call->priority));
    /* Writes go one at a time. The end of the one that is out wakes the timer. */
    for (const GList *link = call->client->sending.head; link; link = link->next)
        if (call_writes(link->data) && account_of(link->data) == account)
            return NEVER;

    const uint64_t opens_at = MAX(call->not_before, account->throttle.paused_until);
    return MAX(opens_at, write_pace_opens_at(&account->write_pace));
}

/* The first call of that priority that may be sent now. Those that may not bring `*next` forward
 * to when they may. */
static GitHubCall *first_ready(const GitHubClient *client, Priority priority, uint64_t now,
                               uint64_t *next)
{
    for (const GList *link = client->waiting[priority].head; link; link = link->next) {
        const uint64_t moment = ready_at(link->data);

        if (moment <= now)
            return link->data;
        *next = MIN(*next, moment);
    }
    return NULL;
}

static GitHubCall *choose_call(GitHubClient *client, uint64_t now, uint64_t *next)
{
    GitHubCall *poll = first_ready(client, PRIORITY_POLL, now, next);
    GitHubCall *import = first_ready(client, PRIORITY_IMPORT, now, next);

    if (poll && (!import || client->import_yields++ < MAX_IMPORT_YIELDS))
        return poll;
    client->import_yields = 0;
    return import;
}

static bool has_waiting_call(const GitHubClient *client, const Account *account)
{
    for (size_t i = 0; i < PRIORITY_COUNT; i++)
        for (const GList *link = client->waiting[i].head; link; link = link->next)
            if (account_of(link->data) == account)
                return true;
    return false;
}

static void announce_pauses(GitHubClient *client, uint64_t now)
{
    FOR_EACH (Account, account, accounts_list(client->accounts)) {
        const bool held = throttle_opens_at(&account->throttle, PRIORITY_POLL) > now &&
                          has_waiting_call(client, account);

        if (held == account->pause_is_announced)
            continue;
        account->pause_is_announced = held;
        if (held)
            accounts_log_pause(client->accounts, account, now);
        if (client->pause_changed)
            client->pause_changed(client->pause_context);
    }
}

/* If there is none, `*next` is brought forward to when there will be at the latest. */
static bool has_room(const GitHubClient *client, uint64_t now, uint64_t *next)
{
    uint64_t first_overdue = NEVER;
    int taken = 0;

    for (const GList *link = client->sending.head; link; link = link->next) {
        const GitHubCall *call = link->data;

        if (call->overdue_at > now) {
            taken++;
            first_overdue = MIN(first_overdue, call->overdue_at);
        }
    }
    if (taken < MAX(client->settings.concurrency, 1))
        return true;
    *next = MIN(*next, first_overdue);
    return false;
}

static void on_timer(uv_timer_t *timer)
{
    GitHubClient *client = timer->data;
    const uint64_t now = now_of(client);
    uint64_t next = NEVER;

    client->in_timer = true;
    announce_pauses(client, now);

    /* One call a turn, because one that is refused here may fetch again from its callback. */
    GitHubCall *call = has_room(client, now, &next) ? choose_call(client, now, &next) : NULL;
    if (call) {
        wake_after(client, 0);
        send_call(call, now);
    } else if (next != NEVER) {
        wake_after(client, next - now);
    }
    client->in_timer = false;
}

GitHubCall *github_fetch(GitHubClient *client, const GitHubRequest *request,
                         GitHubCallback callback, void *context)
{
    if (client->closing)
        return NULL;

    GitHubCall *call = call_new(request, client->settings.api_url);
    call->client = client;
    call->callback = callback;
    call->context = context;
    call_move(call, &client->waiting[call->priority]);
    wake_after(client, 0);
    return call;
}

void github_cancel(GitHubCall *call)
{
    if (!call)
        return;
    g_clear_pointer(&call->transfer, http_abort);
    finish_unsent(call, (GitHubReply){.outcome = REPLY_CANCELLED}, "the request was cancelled");
}

void github_client_configure(GitHubClient *client, const GitHubSettings *settings)
{
    /* Another server's or another app's tokens and limits are not this one's. */
    const bool is_another = !github_client_accepts_url(client, settings->api_url) ||
                            g_strcmp0(settings->app_id, client->settings.app_id) != 0;

    client->settings = *settings;
    if (is_another) {
        github_cancel(client->sign_in);
        accounts_free(client->accounts);
        client->accounts = accounts_new(&client->settings);
    }
    FOR_EACH (Account, account, accounts_list(client->accounts)) {
        account->throttle.rejected_until = 0; /* whoever reloads wants to see the effect */
        account->warnings = (ExpiryWarnings){0};
    }
    wake_after(client, 0);
}

bool github_client_load_token(GitHubClient *client, GError **error)
{
    wake_after(client, 0); /* a new token ends the old one's pause */
    return accounts_load(client->accounts, error);
}

const char *github_client_token(const GitHubClient *client, const char *repo)
{
    const Account *account = accounts_find(client->accounts, ENDPOINT_REPOSITORY, repo);

    return account ? account->token : NULL;
}

GitHubStatus github_client_status(const GitHubClient *client, const char *repo)
{
    return accounts_status(client->accounts, repo, now_of(client));
}

bool github_client_shares_quota(const GitHubClient *client, const char *repo, const char *other)
{
    return !client->settings.app_id ||
           g_ascii_strncasecmp(repo, other, strcspn(repo, "/") + 1) == 0;
}

void github_client_watch_pauses(GitHubClient *client, void (*changed)(void *context), void *context)
{
    client->pause_changed = changed;
    client->pause_context = context;
}

bool github_client_accepts_url(const GitHubClient *client, const char *url)
{
    return url_same_origin(url, client->settings.api_url);
}

GitHubClient *github_client_new(uv_loop_t *loop, const GitHubSettings *settings, GError **error)
{
    Http *http = http_new(loop, error);

    if (!http)
        return NULL;

    GitHubClient *client = g_new(GitHubClient, 1);
    *client = (GitHubClient){.http = http, .settings = *settings, .timer.data = client};
    client->accounts = accounts_new(&client->settings);
    uv_timer_init(loop, &client->timer);
    return client;
}

static void free_client(uv_handle_t *timer)
{
    GitHubClient *client = timer->data;

    accounts_free(client->accounts);
    g_free(client);
}

static void cancel_all(GQueue *queue)
{
    while (!g_queue_is_empty(queue))
        github_cancel(g_queue_peek_head(queue));
}

void github_client_close(GitHubClient *client)
{
    if (!client || client->closing)
        return;
    client->closing = true;
    cancel_all(&client->parked);
    cancel_all(&client->sending);
    for (size_t i = 0; i < PRIORITY_COUNT; i++)
        cancel_all(&client->waiting[i]);
    http_close(client->http);
    uv_close((uv_handle_t *)&client->timer, free_client);
}
