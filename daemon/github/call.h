/* github/call.h: one request, from its first attempt to its last. For client.c only. */
#pragma once
#include "github/attempts.h"
#include "github/client.h"

struct GitHubCall {
    GitHubClient *client;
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
};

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
