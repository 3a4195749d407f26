/* store/posts.h: what GitHub should show, and what it is known to show. A post is owed while the
 * two differ. All of it runs inside the caller's write transaction. */
#pragma once
#include "model/git.h"
#include "model/policy.h"
#include "model/pull.h"
#include "store/store.h"

/* In the order in which they are written: a status links to its branch's issue. */
typedef enum {
    POST_ISSUE,
    POST_STATUS,
    POST_REVIEW, /* a status too; its subject is its commit */
    POST_REACTION,
    POST_REPLY,
    POST_COMMENT,
    POST_KIND_COUNT
} PostKind;

typedef enum {
    PRESENCE_UNKNOWN, /* nobody has looked, or a create may have arrived since */
    PRESENCE_ABSENT,
    PRESENCE_POSTED,
    PRESENCE_DROPPED, /* someone deleted it, or it cannot be given: it is never written again */
    PRESENCE_COUNT
} PostPresence;

extern const char *const POST_KIND_NAMES[POST_KIND_COUNT];

/* What GitHub should show. Borrows its strings; `post` in the schema explains each. */
typedef struct {
    PostKind kind;
    const char *subject;
    int number;
    const char *sha;
    const char *title;
    const char *body;
    bool may_create;
    int64_t reacts_to; /* a comment's id */
} PostDraft;

/* Replaces the earlier draft of that kind and subject. An issue that once may be created stays so.
 * An issue and a branch's status are then looked at anew, as others may have changed them. */
MUST_USE bool store_draft_post(Store *store, RepoId repo, const PostDraft *draft, GError **error);

/* Owns its strings. */
typedef struct {
    int64_t id;
    PostKind kind;
    char *subject, *sha, *title, *body;
    int number;
    bool may_create;
    char *issue_url; /* of a status: its branch's issue, if there is one */

    /* What store_save_post() keeps. */
    PostPresence presence;
    int64_t remote_id;
    char *shown;
    Timestamp held_until;
    int failures;
    char *problem;
} Post;

void post_free(Post *post);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Post, post_free)

static inline bool post_is_status(const Post *post)
{
    return post->kind == POST_STATUS || post->kind == POST_REVIEW;
}

/* Anyone can comment, so an outsider gets one reply in a thread, and a few in all. */
MUST_USE bool store_owes_reply(Store *store, RepoId repo, const char *login, int number,
                               bool *is_owed, GError **error);

/* Of int64_t: the ids of those that are owed and not held, in the order in which to write them. */
MUST_USE GArray *store_list_owed_posts(Store *store, RepoId repo, const Policy *policy,
                                       Timestamp now, GError **error);
MUST_USE Post *store_read_post(Store *store, int64_t id, GError **error);
MUST_USE bool store_save_post(Store *store, const Post *post, GError **error);
/* The problem of an owed post, which the caller owns; NULL if none has one. */
MUST_USE bool store_find_post_problem(Store *store, RepoId repo, const Policy *policy,
                                      char **problem, GError **error);

/* If the poll has read a comment by `login` in the post's thread that starts with `marker`, makes
 * the post that comment. */
MUST_USE bool store_match_post(Store *store, RepoId repo, Post *post, const char *login,
                               const char *marker, GError **error);

/* What we stored of a post may be wrong: a run whose database was not kept may have written since.
 * A listed comment that looks like ours shows that; call this before it is stored. */
MUST_USE bool store_notice_post(Store *store, RepoId repo, const Comment *comment, Timestamp now,
                                GError **error);
/* No list shows it of issues and statuses, so this has each looked at again. */
MUST_USE bool store_doubt_posts(Store *store, RepoId repo, GError **error);
