/* A call is in one of the client's queues from github_fetch() until it calls back:
 *
 *     waiting[priority] --send_call--> sending --on_response--> finished
 *            ^---- a retry, a redirect or a rate limit ----'
 *
 * A call that waits to be tried again holds no place among those being sent, so it delays no
 * other. Sending starts only from the timer, which keeps callbacks out of github_fetch(). */
#include "github/client.h"

#include "base/log.h"
#include "github/attempts.h"
#include "github/expiry.h"
#include "github/throttle.h"
#include "github/token.h"
#include "github/write_pace.h"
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
    char *token;
    Throttle throttle;
    WritePace write_pace;
    ExpiryWarnings warnings;

    GQueue waiting[PRIORITY_COUNT], sending; /* of GitHubCall */
    unsigned import_yields;

    bool pause_announced;
    void (*pause_changed)(void *context);
    void *pause_context;
};

struct GitHubCall {
    GitHubClient *client;
    GQueue *queue;
    GList link; /* its place in `queue` */
    GitHubCallback callback;
    void *context;

    Endpoint endpoint;
    Priority priority;
    int page_size;
    PageTrail trail;
    char *etag, *etag_url;
    char *body; /* NULL unless it writes */

    Attempts attempts;
    uint64_t not_before, overdue_at;
    HttpTransfer *transfer; /* while it is being sent */
    char *token;            /* the one that it was last sent with */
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

static void move_call(GitHubCall *call, GQueue *queue)
{
    if (call->queue)
        g_queue_unlink(call->queue, &call->link);
    call->queue = queue;
    if (queue)
        g_queue_push_tail_link(queue, &call->link);
}

static void finish(GitHubCall *call, GitHubReply *reply)
{
    const GitHubCallback callback = call->callback;
    void *context = call->context;

    wake_after(call->client, 0);
    move_call(call, NULL);
    g_free(call->body);
    g_free(call->etag);
    g_free(call->etag_url);
    g_free(call->attempts.url);
    g_free(call->token);
    g_free(call);
    callback(reply, context);
}

static void finish_unsent(GitHubCall *call, ReplyOutcome outcome, int status, const char *message)
{
    GitHubReply *reply = g_new(GitHubReply, 1);

    *reply = (GitHubReply){.outcome = outcome, .status = status, .message = g_strdup(message)};
    finish(call, reply);
}

static bool is_conditional(const GitHubCall *call)
{
    return call->etag && g_strcmp0(call->etag_url, call->attempts.url) == 0;
}

static void on_response(const HttpResponse *response, void *context)
{
    GitHubCall *call = context;
    GitHubClient *client = call->client;
    const SentRequest sent = {call->endpoint, call->attempts.url,   call->page_size,
                              call->trail,    is_conditional(call), call->token};
    RetryAction action = RETRY_NONE;
    g_autoptr(GitHubReply) reply = response_check(&sent, response, &action);

    call->transfer = NULL;
    if (g_strcmp0(call->token, client->token) == 0) {
        throttle_observe(&client->throttle, response, reply, action, now_of(client));
        expiry_warn(&client->warnings, response, client->token);
    } else if (action == RETRY_NEW_TOKEN) {
        action = RETRY_AS_IS; /* it was replaced on the way */
    }

    if (!attempts_continue(&call->attempts, action, reply, call->page_size)) {
        finish(call, g_steal_pointer(&reply));
        return;
    }
    call->not_before = now_of(client) + call->attempts.delay_ms;
    move_call(call, &client->waiting[call->priority]);
    wake_after(client, 0);
}

static GStrv headers_for(const GitHubCall *call)
{
    GPtrArray *headers = g_ptr_array_new();
    const char *version = call->client->settings.api_version;

    g_ptr_array_add(headers, g_strdup("User-Agent: backportd/" BACKPORTD_VERSION));
    g_ptr_array_add(headers, g_strdup("Accept: application/vnd.github+json"));
    if (version)
        g_ptr_array_add(headers, g_strconcat("X-GitHub-Api-Version: ", version, NULL));
    if (call->token)
        g_ptr_array_add(headers, g_strconcat("Authorization: Bearer ", call->token, NULL));
    if (call->body)
        g_ptr_array_add(headers, g_strdup("Content-Type: application/json"));
    if (is_conditional(call))
        g_ptr_array_add(headers, g_strconcat("If-None-Match: ", call->etag, NULL));
    g_ptr_array_add(headers, NULL);
    return (GStrv)g_ptr_array_free(headers, FALSE);
}

/* The one place from which the token leaves, so the origin is checked here whatever came before. */
static void send_call(GitHubCall *call, uint64_t now)
{
    GitHubClient *client = call->client;

    if (!github_client_accepts_url(client, call->attempts.url)) {
        finish_unsent(call, REPLY_REFUSED, 0,
                      "a request was for another origin than github.api_url, and was not sent");
        return;
    }
    if (now < client->throttle.rejected_until) {
        finish_unsent(call, REPLY_REFUSED, 401, client->throttle.rejection);
        return;
    }
    if (call->body && write_pace_is_spent(&client->write_pace, now)) {
        finish_unsent(call, REPLY_FAILED, 0,
                      "GitHub allows no more writes this hour: the rest are left to a later poll");
        return;
    }
    if (call->body)
        write_pace_note(&client->write_pace, now);
    g_free(call->token);
    call->token = g_strdup(client->token);

    g_auto(GStrv) headers = headers_for(call);
    const HttpRequest request = {.url = call->attempts.url,
                                 .headers = (const char *const *)headers,
                                 .ca_file = client->settings.ca_file,
                                 .timeout = client->settings.timeout,
                                 .method = endpoint_method(call->endpoint),
                                 .body = call->body,
                                 .at_most_once = endpoint_effect(call->endpoint) == EFFECT_CREATE};
    move_call(call, &client->sending);
    call->overdue_at = now + (uint64_t)OVERDUE_AFTER(client->settings.timeout) * 1000;
    call->transfer = http_send(client->http, &request, on_response, call);
}

/* Writes go one at a time. The end of the one that is out wakes the timer. */
static uint64_t next_write_at(const GitHubClient *client)
{
    for (const GList *link = client->sending.head; link; link = link->next)
        if (((const GitHubCall *)link->data)->body)
            return NEVER;
    return write_pace_opens_at(&client->write_pace);
}

/* The first call of that priority that may be sent now. Those that may not bring `*next` forward
 * to when they may. */
static GitHubCall *first_ready(const GitHubClient *client, Priority priority, uint64_t now,
                               uint64_t *next)
{
    const uint64_t opens_at = throttle_opens_at(&client->throttle, priority);
    const uint64_t writes_at = MAX(opens_at, next_write_at(client));

    for (const GList *link = client->waiting[priority].head; link; link = link->next) {
        GitHubCall *call = link->data;
        const uint64_t ready_at = MAX(call->not_before, call->body ? writes_at : opens_at);

        if (ready_at <= now)
            return call;
        *next = MIN(*next, ready_at);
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

static void announce_pause(GitHubClient *client)
{
    const GitHubStatus status = github_client_status(client);
    const bool held = status.paused_for > 0 && (client->waiting[PRIORITY_POLL].head ||
                                                client->waiting[PRIORITY_IMPORT].head);

    if (held == client->pause_announced)
        return;
    client->pause_announced = held;
    if (held && status.rate.limit > 0 && status.rate.remaining == 0)
        log_message(LEVEL_NOTICE, "GitHub's rate limit of %d requests is used up: waiting %s%s",
                    status.rate.limit, duration_format(status.paused_for).text,
                    status.has_token ? ""
                                     : "; a token, in github.token_file or $GH_TOKEN, "
                                       "raises the limit");
    else if (held)
        log_message(LEVEL_NOTICE, "GitHub's secondary rate limit asks for a pause: waiting %s",
                    duration_format(status.paused_for).text);
    if (client->pause_changed)
        client->pause_changed(client->pause_context);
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
    announce_pause(client);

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

    GitHubCall *call = g_new(GitHubCall, 1);
    *call = (GitHubCall){.client = client,
                         .link.data = call,
                         .callback = callback,
                         .context = context,
                         .endpoint = request->endpoint,
                         .priority = request->priority,
                         .page_size = github_request_page_size(request),
                         .trail = request->trail,
                         .body = github_request_body(request),
                         .etag = g_strdup(request->etag),
                         .etag_url = g_strdup(request->etag_url),
                         .attempts.url = github_request_url(request, client->settings.api_url)};
    throttle_note_request(&client->throttle, call->priority, now_of(client));
    move_call(call, &client->waiting[call->priority]);
    wake_after(client, 0);
    return call;
}

void github_cancel(GitHubCall *call)
{
    if (!call)
        return;
    g_clear_pointer(&call->transfer, http_abort);
    finish_unsent(call, REPLY_CANCELLED, 0, "the request was cancelled");
}

static void settings_clear(GitHubSettings *settings)
{
    g_free(settings->api_url);
    g_free(settings->api_version);
    g_free(settings->token_file);
    g_free(settings->ca_file);
}

void github_client_configure(GitHubClient *client, const GitHubSettings *settings)
{
    GitHubSettings old = client->settings;

    client->settings = *settings;
    client->settings.api_url = g_strdup(settings->api_url);
    client->settings.api_version = g_strdup(settings->api_version);
    client->settings.token_file = g_strdup(settings->token_file);
    client->settings.ca_file = g_strdup(settings->ca_file);

    /* The old server's token and limits are not the new one's. */
    if (old.api_url && !github_client_accepts_url(client, old.api_url)) {
        g_clear_pointer(&client->token, g_free);
        throttle_clear(&client->throttle);
        g_autoptr(GError) error = NULL;
        if (!github_client_load_token(client, &error))
            log_message(LEVEL_INFO, "%s", error->message);
    }
    client->throttle.rejected_until = 0; /* whoever reloads wants to see the effect */
    client->warnings = (ExpiryWarnings){0};
    settings_clear(&old);
    wake_after(client, 0);
}

bool github_client_load_token(GitHubClient *client, GError **error)
{
    g_autofree char *token = NULL;

    if (!token_find(client->settings.token_file, &token, error))
        return false;
    if (g_strcmp0(token, client->token) != 0) {
        g_free(client->token);
        client->token = g_steal_pointer(&token);
        client->warnings.token_warned_at = 0;
        throttle_clear(&client->throttle);
        wake_after(client, 0);
    }
    return true;
}

const char *github_client_token(const GitHubClient *client, const char *repo G_GNUC_UNUSED)
{
    return client->token;
}

GitHubStatus github_client_status(const GitHubClient *client)
{
    const uint64_t now = now_of(client);
    const uint64_t paused_ms = MAX(client->throttle.paused_until, now) - now;

    return (GitHubStatus){.has_token = client->token != NULL,
                          .rate = client->throttle.rate,
                          .paused_for = (Duration)(paused_ms + 999) / 1000,
                          .poll_interval = client->throttle.poll_interval};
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

    GitHubClient *client = g_new0(GitHubClient, 1);
    client->http = http;
    uv_timer_init(loop, &client->timer);
    client->timer.data = client;
    github_client_configure(client, settings);
    return client;
}

static void free_client(uv_handle_t *timer)
{
    GitHubClient *client = timer->data;

    settings_clear(&client->settings);
    throttle_clear(&client->throttle);
    g_free(client->token);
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
    cancel_all(&client->sending);
    for (size_t i = 0; i < PRIORITY_COUNT; i++)
        cancel_all(&client->waiting[i]);
    http_close(client->http);
    uv_close((uv_handle_t *)&client->timer, free_client);
}
