/* github/response_check.h: what one response means for the request that it answers. Pure. */
#pragma once
#include "github/reply.h"
#include "net/http.h"

/* Borrows its strings. */
typedef struct {
    Endpoint endpoint;
    const char *url;
    int page_size; /* github_request_page_size() */
    PageTrail trail;
    bool conditional;  /* an ETag was sent */
    const char *token; /* may be NULL; it is struck from whatever the response says */
} SentRequest;

typedef enum {
    RETRY_NONE,      /* the reply stands */
    RETRY_NEW_TOKEN, /* it stands, and every request with this token would get the same */
    RETRY_WAIT,      /* a rate limit: ask again after the pause */
    RETRY_ONCE,      /* ask again, unless it has failed before */
    RETRY_AS_IS,     /* ask again */
    RETRY_LIGHTEN,   /* ask again; the page's size may be to blame */
    RETRY_SHRINK,    /* only a smaller page can help */
    RETRY_FOLLOW,    /* ask at the reply's `next_url` */
} RetryAction;

/* The caller owns the result. It is how the request ends if `action` is not applied. */
GitHubReply *response_check(const SentRequest *sent, const HttpResponse *response,
                            RetryAction *action);
