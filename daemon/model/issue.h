/* model/issue.h: an issue, its events and a commit's status, as GitHub gave them.
 * Each owns its strings, which are valid UTF-8 with no NUL. */
#pragma once
#include <glib.h>

#include "base/timestamp.h"

typedef struct {
    int number;
    bool is_pull; /* GitHub lists PRs among the issues */
    bool is_open;
    bool is_declined; /* closed as not planned */
    char *title;
    char *body;      /* "" for none */
    char *author;    /* NULL for a deleted account */
    char *url;       /* its web page */
    char *milestone; /* may be NULL */
    GStrv labels;
    Timestamp updated_at;
} Issue;

typedef struct {
    char *context;
    char *state;       /* success, failure, pending or error */
    char *description; /* "" for none */
    char *target_url;  /* may be NULL */
    char *author;      /* may be NULL */
} CommitStatus;

typedef struct {
    char *name;
    Timestamp at;
} LabelRemoval;

void label_removal_free(LabelRemoval *removal);
void issue_free(Issue *issue);
void commit_status_free(CommitStatus *status);
