/* model/pull.h: a pull request and a comment, as GitHub gave them.
 * Each owns its strings, which are valid UTF-8 with no NUL. */
#pragma once
#include <glib.h>

#include "base/timestamp.h"

typedef enum {
    PULL_OPEN,
    PULL_MERGED,
    PULL_CLOSED,
    PULL_STATE_COUNT
} PullState;

extern const char *const PULL_STATE_NAMES[PULL_STATE_COUNT];

typedef struct {
    int number;
    PullState state;
    char *title;
    char *body;   /* may be NULL */
    char *author; /* NULL for a deleted account */
    char *base;
    char *head;
    char *head_sha;
    char *merge_sha; /* NULL unless merged, and when the API version has no such field */
    char *url;
    char *milestone; /* may be NULL */
    GStrv labels;
    GStrv assignees;
    int64_t base_repo_id; /* GitHub's id of the repository that it belongs to; 0 if not given */
    Timestamp created_at, updated_at, closed_at, merged_at;
} Pull;

void pull_free(Pull *pull);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pull, pull_free)

/* Whether an account may write to a repository. */
typedef enum {
    PERMISSION_UNKNOWN, /* the token cannot see that, or it was not asked */
    PERMISSION_READ,    /* at most */
    PERMISSION_WRITE,
} Permission;

typedef struct {
    int64_t id;
    int number;        /* of the PR or issue */
    char *author;      /* may be NULL */
    char *association; /* GitHub's author_association: OWNER, MEMBER, NONE... */
    char *body;
    Timestamp created_at, updated_at;
} Comment;

void comment_free(Comment *comment);
