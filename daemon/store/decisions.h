/* store/decisions.h: records what people decide, and which comments say so. The caller holds a
 * write transaction. */
#pragma once
#include "store/rows.h"
#include "store/store.h"

/* Borrows its strings.
 *
 * A comment may be read long after it was written, so its decision goes by how things stood at
 * `decided_at`. One from the command line goes by all that is known, whatever the clocks say. */
typedef struct {
    ChangeId change;
    const char *branch;
    DecisionKind kind;
    const char *target; /* link and unlink: a PR's number, or a whole hash */
    const char *reason; /* may be NULL */
    const char *decided_by;
    Timestamp decided_at;
    int64_t comment_id; /* 0 for the command line */
} NewDecision;

MUST_USE bool store_add_decision(Store *store, RepoId repo, const NewDecision *decision,
                                 GError **error);
/* Takes back all that is in force about the change and branch of `retraction`, in its name and at
 * its time. The rows stay, as a record. */
MUST_USE bool store_forget_decisions(Store *store, RepoId repo, const NewDecision *retraction,
                                     bool *found, GError **error);
/* Appends a target for each backport that `decision`, an unlink, rejects. `targets` owns them. */
MUST_USE bool store_list_linked_targets(Store *store, RepoId repo, const NewDecision *decision,
                                        GPtrArray *targets, GError **error);

/* Appends up to two whole hashes, which `shas` then owns: commits that `branch` gained after its
 * cut, and that start with the lowercase `prefix`. */
MUST_USE bool store_find_commits_on_branch(Store *store, RepoId repo, const char *branch,
                                           const char *prefix, GPtrArray *shas, GError **error);
/* Whether `branch` has a commit that `change` brought. */
MUST_USE bool store_change_is_on_branch(Store *store, RepoId repo, const char *branch,
                                        ChangeId change, bool *found, GError **error);

/* A comment that is new, edited or gone since it was last read; or that has a refused command,
 * once the repository has been analysed again. */
typedef struct {
    int64_t id;
    const char *lines;   /* its commands when it was last read */
    const char *refused; /* those of them that may be obeyed later */
    /* If it is gone, the rest is empty. */
    const char *body;
    const char *author; /* NULL for a deleted account */
    Timestamp created_at;
    int number;
    bool may_decide;
    bool may_lift; /* a block; else it may only ask for one */
    bool is_on_pull;
    bool is_on_our_issue;
} CommandComment;

/* Of CommandComment, the oldest first. The caller owns the result. */
MUST_USE Records *store_list_unread_commands(Store *store, RepoId repo, GError **error);

/* What is decided between these two stays only with `keep`. The comment then counts as read. */
MUST_USE bool store_begin_commands(Store *store, GError **error);
MUST_USE bool store_end_commands(Store *store, RepoId repo, const CommandComment *read, bool keep,
                                 GError **error);

/* Undoes all that the comment has decided and taken back, as it no longer says so. */
MUST_USE bool store_undo_commands(Store *store, RepoId repo, int64_t comment, Timestamp now,
                                  GError **error);
/* Ends the decisions that the comment has just made, where a `forget`, or a deferral that has
 * ended, came after it. */
MUST_USE bool store_overrule_commands(Store *store, RepoId repo, int64_t comment, GError **error);
