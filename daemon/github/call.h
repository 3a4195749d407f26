/* github/call.h: one request, from its first attempt to its last: whether, where and when it is
 * sent again. For client.c only. */
#pragma once
#include "github/response_check.h"
#include "model/settings.h"

#define ATTEMPTS_MAX_FAILURES 8
#define ATTEMPTS_MAX_REDIRECTS 5

/* Zeroed at first, but for `url`. */
typedef struct {
    char *url; /* owned; it changes with a redirect and with the page's size */
    unsigned failures, redirects, limited;
    uint64_t delay_ms; /* before the next attempt */
} Attempts;

/* True if there is to be another attempt; else `reply` stands, and may be told how many there
 * were. `page_size` is github_request_page_size(). */
bool attempts_continue(Attempts *attempts, RetryAction action, GitHubReply *reply, int page_size);

typedef struct GitHubCall {
    struct GitHubClient *client;
    GQueue *queue;
    GList link; /* its place in `queue` */
    GitHubCallback callback;
    void *context;

    Endpoint endpoint;
    Priority priority;
    char *repo;
    int page_size;
    PageTrail trail;
    char *etag, *etag_url;
    char *body; /* may be NULL */

    Attempts attempts;
    bool has_replaced_token;
    uint64_t not_before, overdue_at;
    HttpTransfer *transfer; /* while it is being sent */
    char *token;            /* the one that it was last sent with */
} GitHubCall;

/* Copies `request`. It is in no queue, and has no client or callback yet. */
GitHubCall *call_new(const GitHubRequest *request, const char *api_url);
/* To the end of `queue`, or with NULL out of any. */
void call_move(GitHubCall *call, GQueue *queue);
/* Frees it, and then calls back with `reply`. */
void call_finish(GitHubCall *call, GitHubReply *reply);

bool call_writes(const GitHubCall *call);
/* One attempt, with its `token`. The context of `callback` is the call. */
void call_send(GitHubCall *call, Http *http, const GitHubSettings *settings, HttpCallback callback);
/* response_check(), for that attempt. */
GitHubReply *call_check(const GitHubCall *call, const HttpResponse *response, RetryAction *action);
