/* model/need.h: a fact that the analysis lacks, and that one kind of request can fetch.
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
    NEED_LABEL_EVENTS, /* the labels that were taken off a PR */
    /* Only the mirror answers this: see TrialAnswer. Its subject is "BRANCH ARGUMENTS", with those
     * of `git cherry-pick`, and its version is the branch's head and scope. */
    NEED_TRIAL_PICK,
    NEED_KIND_COUNT
} NeedKind;

extern const char *const NEED_KIND_NAMES[NEED_KIND_COUNT];

/* What picking a change onto a branch's head would do. */
typedef enum {
    TRIAL_CLEAN,
    TRIAL_CONFLICT,
    TRIAL_PRESENT, /* all of its code is at the head, and was not at the cut */
    TRIAL_EMPTY,   /* it would change no code, and would not have at the cut */
    TRIAL_ANSWER_COUNT
} TrialAnswer;

extern const char *const TRIAL_ANSWER_NAMES[TRIAL_ANSWER_COUNT];

/* Owns its strings. */
typedef struct {
    NeedKind kind;
    char *subject; /* a PR's number in decimal, a hash, or for NEED_MERGE_BASE a branch's name */
    char *version; /* an answer for another version is out of date; "" if it cannot change */
} Need;

Need *need_copy(const Need *need);
void need_free(Need *need);
