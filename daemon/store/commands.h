/* store/commands.h: the comments that hold /backportd commands. All of it runs inside the caller's
 * write transaction. */
#pragma once
#include "base/record.h"
#include "model/git.h"
#include "store/store.h"

/* A comment that is new, edited or gone since it was last read; or that has a refused command,
 * once the repository has been analysed again. */
typedef struct {
    int64_t id;
    const char *lines; /* its commands when it was last read */
    int64_t refused;   /* how many of them may be obeyed later */
    /* If it is gone, the rest is empty. */
    const char *body;
    const char *author; /* NULL for a deleted account */
    Timestamp created_at;
    int number;
    bool may_decide;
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
/* Takes back the decisions that the comment has just made, where a `forget` has come after it. */
MUST_USE bool store_overrule_commands(Store *store, RepoId repo, int64_t comment, GError **error);
