/* model/need.h: a fact that the judge lacks, and that one kind of request can fetch.
 * The answer, even "there is none", is recorded as a lookup, so that it is asked for once. */
#pragma once
#include <glib.h>

typedef enum {
    NEED_PULL,         /* a PR that a text names, or the news that it is an issue */
    NEED_PULL_FILES,   /* its patch */
    NEED_PULL_COMMITS, /* its own commits */
    NEED_MERGE_EVENT,  /* the commit that merged it, where the PR does not say */
    NEED_COMMIT_FILES, /* a commit's patch */
    NEED_COMMIT_PULLS, /* the PRs that hold a commit */
    NEED_HISTORY,      /* a tagged commit that is on no branch, and its ancestors */
    NEED_MERGE_BASE,   /* where a branch and the default branch part */
    NEED_KIND_COUNT
} NeedKind;

extern const char *const NEED_KIND_NAMES[NEED_KIND_COUNT];

/* Owns its strings. */
typedef struct {
    NeedKind kind;
    char *subject; /* a PR's number in decimal, a hash, or for NEED_MERGE_BASE a branch's name */
    char *version; /* an answer for another version is out of date; "" if it cannot change */
} Need;

void need_free(Need *need);
