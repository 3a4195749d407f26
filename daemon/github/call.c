#include "github/call.h"

#include "github/paging.h"
#include "github/waits.h"

/* A fault that passes should not cost a walk its large pages. This still leaves tries enough to
 * get down to a single item. */
#define FAILURES_AT_FULL_SIZE 3
/* A limit that outlasts so many waits is a failure, which an operator must hear of. */
#define MAX_LIMITED 16

GitHubCall *call_new(const GitHubRequest *request, const char *api_url)
{
    GitHubCall *call = g_new(GitHubCall, 1);

    *call = (GitHubCall){.link.data = call,
                         .endpoint = request->endpoint,
                         .priority = request->priority,
                         .repo = g_strdup(request->repo),
                         .page_size = github_request_page_size(request),
                         .trail = request->trail,
                         .body = github_request_body(request),
                         .etag = g_strdup(request->etag),
                         .etag_url = g_strdup(request->etag_url),
                         .attempts.url = github_request_url(request, api_url)};
    return call;
}

void call_move(GitHubCall *call, GQueue *queue)
{
    if (call->queue)
        g_queue_unlink(call->queue, &call->link);
    call->queue = queue;
    if (queue)
        g_queue_push_tail_link(queue, &call->link);
}

void call_finish(GitHubCall *call, GitHubReply *reply)
{
    const GitHubCallback callback = call->callback;
    void *context = call->context;

    call_move(call, NULL);
    g_free(call->repo);
    g_free(call->body);
    g_free(call->etag);
    g_free(call->etag_url);
    g_free(call->attempts.url);
    g_free(call->token);
    g_free(call);
    callback(reply, context);
}

bool call_writes(const GitHubCall *call)
{
    return endpoint_operation(call->endpoint) != OPERATION_READ;
}

static bool is_conditional(const GitHubCall *call)
{
    return call->etag && g_strcmp0(call->etag_url, call->attempts.url) == 0;
}

static GStrv headers_for(const GitHubCall *call, const char *version)
{
    GPtrArray *headers = g_ptr_array_new();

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

void call_send(GitHubCall *call, Http *http, const GitHubSettings *settings, HttpCallback callback)
{
    g_auto(GStrv) headers = headers_for(call, settings->api_version);
    const HttpRequest request = {.url = call->attempts.url,
                                 .headers = (const char *const *)headers,
                                 .ca_file = settings->ca_file,
                                 .timeout = settings->timeout,
                                 .method = endpoint_method(call->endpoint),
                                 .body = call->body,
                                 .at_most_once =
                                     endpoint_operation(call->endpoint) == OPERATION_CREATE};

    call->transfer = http_send(http, &request, callback, call);
}

GitHubReply *call_check(const GitHubCall *call, const HttpResponse *response, RetryAction *action)
{
    const SentRequest sent = {call->endpoint, call->attempts.url,   call->page_size,
                              call->trail,    is_conditional(call), call->token};

    return response_check(&sent, response, action);
}

static bool move_to(Attempts *attempts, char *url)
{
    if (!url)
        return false;
    g_free(attempts->url);
    attempts->url = url;
    return true;
}

static bool retry(Attempts *attempts, GitHubReply *reply)
{
    if (++attempts->failures < ATTEMPTS_MAX_FAILURES) {
        attempts->delay_ms = waits_retry_ms(attempts->failures);
        return true;
    }
    g_autofree char *message = reply->message;
    reply->message = g_strdup_printf("%s (tried %u times)", message, attempts->failures);
    return false;
}

bool attempts_continue(Attempts *attempts, RetryAction action, GitHubReply *reply, int page_size)
{
    attempts->delay_ms = 0;
    switch (action) {
    case RETRY_WAIT:
        return ++attempts->limited < MAX_LIMITED;
    case RETRY_ONCE:
        return attempts->failures == 0 && retry(attempts, reply);
    case RETRY_AS_IS:
        return retry(attempts, reply);
    case RETRY_LIGHTEN:
        if (attempts->failures + 1 >= FAILURES_AT_FULL_SIZE)
            move_to(attempts, paging_shrink(attempts->url, page_size));
        return retry(attempts, reply);
    case RETRY_SHRINK:
        return move_to(attempts, paging_shrink(attempts->url, page_size));
    case RETRY_FOLLOW:
        return move_to(attempts, ++attempts->redirects <= ATTEMPTS_MAX_REDIRECTS
                                     ? g_steal_pointer(&reply->next_url)
                                     : NULL);
    default:
        return false;
    }
}
