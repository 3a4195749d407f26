/* store/commands.h: the comments that hold /backportd commands. All of it runs inside the caller's
 * write transaction. */
#pragma once
#include "base/record.h"
#include "model/git.h"
#include "store/store.h"

/* A comment that is new, edited or gone since it was last read. */
typedef struct {
    int64_t id;
    const char *lines; /* its commands when it was last read */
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
MUST_USE bool store_mark_commands_read(Store *store, RepoId repo, int64_t comment,
                                       const char *lines, GError **error);

/* Undoes all that the comment has decided and taken back, as it no longer says so. */
MUST_USE bool store_undo_commands(Store *store, RepoId repo, int64_t comment, Timestamp now,
                                  GError **error);
/* Takes back the decisions that the comment has just made, where a `forget` has come after it. */
MUST_USE bool store_overrule_commands(Store *store, RepoId repo, int64_t comment, GError **error);
