/* github/request.h: what can be asked of GitHub. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/timestamp.h"

/* GitHub ends these lists here, without saying so. */
#define GITHUB_MAX_PULL_COMMITS 250
#define GITHUB_MAX_FILES 3000

/* Each names the request's fields that it reads besides `repo`, and the reply's that it fills. */
typedef enum {
    ENDPOINT_REPOSITORY,   /* -> repository */
    ENDPOINT_PULLS,        /* -> pulls, in every state, the last updated first */
    ENDPOINT_PULL,         /* number -> pulls, which holds one */
    ENDPOINT_PULL_FILES,   /* number -> files */
    ENDPOINT_PULL_COMMITS, /* number -> commits, oldest first */
    ENDPOINT_EVENTS,   /* number -> removals; merge_sha, which may be on a later page or on none */
    ENDPOINT_COMMENTS, /* since -> comments, of all issues and PRs, the last updated last */
    ENDPOINT_BRANCHES, /* -> refs */
    ENDPOINT_TAGS,     /* -> refs, each with the hash of its commit */
    ENDPOINT_MATCHING_REFS, /* ref, a prefix such as "heads/" -> refs, all on one page, named
                               without refs/heads/ or refs/tags/; an annotated tag has its own
                               hash here, not its commit's */
    ENDPOINT_COMMITS,       /* ref -> commits: it and its ancestors, newest first */
    ENDPOINT_COMMIT_FILES,  /* ref -> files, and commits, which holds that one on every page */
    ENDPOINT_COMMIT_PULLS,  /* ref -> pulls */
    ENDPOINT_MERGE_BASE,    /* base, ref -> commits, which holds their common ancestor */

    ENDPOINT_ISSUES,         /* since -> issues, PRs among them, the last updated first */
    ENDPOINT_ISSUES_BY,      /* login -> issues that it opened, PRs among them, the newest first */
    ENDPOINT_ISSUE,          /* number -> issues, which holds one */
    ENDPOINT_ISSUE_COMMENTS, /* number -> comments, oldest first */
    ENDPOINT_COMMENT,        /* comment_id -> comments, which holds one */
    ENDPOINT_STATUSES,       /* ref -> statuses, newest first */
    ENDPOINT_PERMISSION,     /* login -> may_write */
    ENDPOINT_IDENTITY,       /* -> login, under which we write */
    ENDPOINT_ADVISORIES,     /* -> advisories: only those that are published, and stand */

    /* For these, `repo` is a pattern, of which only the owner counts. */
    ENDPOINT_ORG_REPOS,  /* -> repositories */
    ENDPOINT_USER_REPOS, /* -> likewise; only the public ones */
    ENDPOINT_APP_REPOS,  /* -> likewise; those that the app is installed on */

    /* The client asks these of its own accord, as the app. */
    ENDPOINT_INSTALLATION, /* -> installation, and login, which is the app's */
    ENDPOINT_ACCESS_TOKEN, /* installation -> token, token_expires_at */

    /* Each of these also names what it reads of `fields`. */
    ENDPOINT_CREATE_COMMENT, /* number; body -> comments, which holds it */
    ENDPOINT_EDIT_COMMENT,   /* comment_id; body -> likewise */
    ENDPOINT_CREATE_ISSUE,   /* title, body -> issues, which holds it */
    ENDPOINT_EDIT_ISSUE,     /* number; any of title, body and state -> likewise */
    ENDPOINT_REACT,          /* comment_id; content -> nothing */
    ENDPOINT_CREATE_STATUS,  /* ref, a hash; state, context, description, target_url -> nothing */
    ENDPOINT_COUNT
} Endpoint;

typedef enum {
    OPERATION_READ,   /* or anything else that leaves the repository as it is */
    OPERATION_SET,    /* a write that does no more if it arrives twice */
    OPERATION_CREATE, /* a write that is never sent again once it may have arrived */
} Operation;

/* What a write sends, under GitHub's names for it. NULL is left out. */
typedef struct {
    const char *title, *body, *state;
    const char *content; /* of a reaction, such as "+1" */
    const char *context, *description, *target_url;
} WriteFields;

/* A waiting request goes before all those of a later priority. */
typedef enum {
    PRIORITY_POLL,
    PRIORITY_IMPORT,
    PRIORITY_COUNT
} Priority;

/* What a walk remembers of the pages behind it, so that it ends even if the links do not.
 * Zeroed at the start of a walk, and where one is resumed from a stored URL. */
typedef struct {
    unsigned pages;
    uint64_t landmark;
} PageTrail;

/* Borrows its strings. What an endpoint does not read stays zeroed. */
typedef struct {
    Endpoint endpoint;
    Priority priority;
    const char *repo; /* owner/name; always given, as it decides whose token is sent */
    int number;
    const char *ref;  /* a hash, or a branch's name */
    const char *base; /* likewise */
    Timestamp since;  /* 0 for no bound */
    int64_t comment_id, installation;
    const char *login;
    WriteFields fields;

    /* For a page after the first: a reply's `next_url` and `trail`. The URL then stands for
     * all the fields between `repo` and here. */
    const char *url;
    PageTrail trail;

    /* An earlier reply's `etag` and `url`. The tag is sent only if this request has that URL. */
    const char *etag;
    const char *etag_url;
} GitHubRequest;

/* The URL that `request` asks for. The caller owns it. */
char *github_request_url(const GitHubRequest *request, const char *api_url);
/* How many items a full page of it holds; 0 if its pages cannot be resized. */
int github_request_page_size(const GitHubRequest *request);
/* The JSON that it sends; NULL for a GET. The caller owns it. */
char *github_request_body(const GitHubRequest *request);

Operation endpoint_operation(Endpoint endpoint);
const char *endpoint_method(Endpoint endpoint);
bool endpoint_is_the_apps(Endpoint endpoint);
