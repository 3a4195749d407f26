/* github/reading.h: what one response means for the request that it answers. Pure. */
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
} Question;

typedef enum {
    REMEDY_NONE,      /* the reply stands */
    REMEDY_NEW_TOKEN, /* it stands, and every request with this token would get the same */
    REMEDY_WAIT,      /* a rate limit: ask again after the pause */
    REMEDY_RETRY,     /* ask again */
    REMEDY_LIGHTEN,   /* ask again; the page's size may be to blame */
    REMEDY_SHRINK,    /* only a smaller page can help */
    REMEDY_FOLLOW,    /* ask at the reply's `next_url` */
} Remedy;

/* The caller owns the result. It is how the request ends if `remedy` is not applied. */
GitHubReply *reading_of(const Question *question, const HttpResponse *response, Remedy *remedy);
