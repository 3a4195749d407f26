/* github/reply.h: how a request ended, and what GitHub said. */
#pragma once
#include <glib.h>

#include "github/request.h"
#include "model/advisory.h"
#include "model/git.h"
#include "model/issue.h"
#include "model/pull.h"

/* What ENDPOINT_IDENTITY gives for a token that may not ask. */
#define ACTIONS_LOGIN "github-actions[bot]"

/* A write that is ABSENT or REFUSED has changed nothing, and nor has a create that FAILED. */
typedef enum {
    REPLY_OK,
    REPLY_NOT_MODIFIED, /* the page is what it was when its ETag was given */
    REPLY_ABSENT,       /* 404, 409, 410 or 422: not there, or not for this token to see */
    REPLY_REFUSED,      /* asking again will not help until somebody does what `message` says */
    REPLY_FAILED,       /* every try failed; a later poll may do better */
    REPLY_UNKNOWN,      /* a create was sent and no clear answer came: look before trying again */
    REPLY_CANCELLED,    /* a write may have arrived all the same */
} ReplyOutcome;

/* Why a request is ABSENT or REFUSED. All but the last are said only of a write. */
typedef enum {
    REFUSAL_OTHER,      /* also a text that GitHub will not take, and a rejected token */
    REFUSAL_PERMISSION, /* the token may not write this */
    REFUSAL_LOCKED,     /* the conversation is locked, or full */
    REFUSAL_ARCHIVED,
    REFUSAL_ISSUES_OFF,
    REFUSAL_GONE,      /* deleted; for some tokens that may not write, GitHub says the same */
    REFUSAL_SLOW_DIFF, /* GitHub gave up on making it, and may manage another time */
} Refusal;

/* The statuses that a caller has to tell apart. */
enum {
    HTTP_UNAUTHORIZED = 401,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_CONFLICT = 409, /* the repository has no commits */
    HTTP_GONE = 410,
    HTTP_TOO_MANY_REQUESTS = 429,
};

typedef struct {
    int limit; /* requests an hour; 0 where GitHub gave no figures, as Enterprise may not */
    int remaining;
    Timestamp reset_at; /* by GitHub's clock */
} RateLimit;

/* Owns all that it points at; take a part with g_steal_pointer(). */
typedef struct {
    ReplyOutcome outcome;
    int status;    /* HTTP's; 0 if none came */
    char *message; /* one line for the operator, unless the outcome is OK or NOT_MODIFIED */
    Refusal refusal;
    bool was_redirected;

    Timestamp date; /* GitHub's clock; 0 if it did not say */
    RateLimit rate;

    /* Only when the outcome is OK. A page may be shorter than was asked for and still not be the
     * last: only `next_url` tells. */
    char *url;      /* the request that `etag` belongs to */
    char *etag;     /* may be NULL */
    char *next_url; /* NULL on the last page; may be stored, to resume from */
    PageTrail trail;

    /* Only when the outcome is OK, and only those that the endpoint names; the rest are NULL. */
    Repository *repository;
    GPtrArray *repositories; /* of Repository */
    GPtrArray *pulls;        /* of Pull */
    GPtrArray *comments;     /* of Comment */
    GPtrArray *refs;         /* of Ref */
    GPtrArray *commits;      /* of Commit */
    GPtrArray *files;        /* of ChangedFile */
    GPtrArray *issues;       /* of Issue */
    GPtrArray *statuses;     /* of CommitStatus */
    GPtrArray *removals;     /* of LabelRemoval */
    GPtrArray *advisories;   /* of Advisory */
    char *merge_sha;
    char *login;
    bool may_write;
    int64_t installation;
    char *token;
    Timestamp token_expires_at;
} GitHubReply;

void github_reply_free(GitHubReply *reply);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GitHubReply, github_reply_free)

/* Owns `reply`. The call is gone by now. It may fetch, cancel and close. */
typedef void (*GitHubCallback)(GitHubReply *reply, void *context);

/* What the replies so far say of one quota. */
typedef struct {
    bool has_token;
    RateLimit rate;      /* the latest figures */
    Duration paused_for; /* how much longer nothing will be sent; 0 if not paused */
    bool is_spent;       /* that pause is for the hour's quota */
} GitHubStatus;
