/* store/publisher.h: where a repository's publishing stands, and what it has to speak of.
 * All of it runs inside the caller's write transaction. */
#pragma once
#include "base/record.h"
#include "model/change.h"
#include "model/git.h"
#include "model/policy.h"
#include "model/verdict.h"
#include "store/store.h"

/* Takes note of what is switched on now. Alerts that exist when comments are switched on make
 * none, and what is not yet made when all is switched off never will be. */
MUST_USE bool store_switch_publisher(Store *store, RepoId repo, const Policy *policy,
                                     GError **error);

/* Whether anything that a post is drawn from has changed since the last call. Quick. */
MUST_USE bool store_take_publisher_news(Store *store, RepoId repo, bool *has_news, GError **error);

/* A PR that has a comment of ours, may have one, or may be due one. */
typedef struct {
    ChangeId change;
    int pr;
    bool is_known;   /* it has a draft, or a comment that starts like ours */
    bool is_new;     /* it has none, and an alert has opened since the last call */
    bool was_chosen; /* it was to get one before, and still has an open alert */
} CommentedPull;

/* Of CommentedPull, the highest number first. `marker` is how our comments start. */
MUST_USE GArray *store_take_commented_pulls(Store *store, RepoId repo, const char *marker,
                                            GError **error);

/* What an open PR would bring of one source. A PR that has a review and is no longer a backport
 * has one of these, with no source. */
typedef struct {
    const char *head_sha;
    const char *source_sha;
    const char *difference;
    int pr, source_pr;
    Fidelity fidelity;
    Review review;
} ReviewedLink;

/* Of ReviewedLink: by head, and there the worst first. Drops the reviews of other commits. */
MUST_USE Records *store_take_reviewed_links(Store *store, RepoId repo, GError **error);

/* Both append names, which `branches` then owns. The default branch is among the active ones. */
MUST_USE bool store_list_active_branches(Store *store, RepoId repo, GPtrArray *branches,
                                         GError **error);
/* Those that have an issue, and are no longer active. */
MUST_USE bool store_list_ended_issues(Store *store, RepoId repo, GPtrArray *branches,
                                      GError **error);

/* Gives such an issue its last text. If it was never made, it now never will be. */
MUST_USE bool store_end_issue(Store *store, RepoId repo, const char *branch, const char *body,
                              GError **error);

/* The author of our posts, where the token cannot say. The caller owns it; it may be NULL. */
MUST_USE bool store_read_publisher_login(Store *store, RepoId repo, char **login, GError **error);
MUST_USE bool store_save_publisher_login(Store *store, RepoId repo, const char *login,
                                         GError **error);

/* Opens the `publish` alert, or rewords it. A NULL `message` resolves it. */
MUST_USE bool store_set_publish_alert(Store *store, RepoId repo, const char *message, Timestamp now,
                                      GError **error);
