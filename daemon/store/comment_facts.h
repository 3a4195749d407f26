/* store/comment_facts.h: the comments that speak of backports. Whatever writes runs inside the
 * caller's transaction. */
#pragma once
#include "model/git.h"
#include "model/pull.h"
#include "store/store.h"

/* `is_command`: it gives one, and its author has `permission` now. The caller raises the
 * repository's revision, if the analysis reads it. */
MUST_USE bool store_save_comment(Store *store, RepoId repo, const Comment *comment, bool is_command,
                                 Permission permission, GError **error);
MUST_USE bool store_delete_comment(Store *store, RepoId repo, int64_t id, GError **error);
/* The caller owns `body`, which is NULL if it is not stored. */
MUST_USE bool store_read_comment_body(Store *store, RepoId repo, int64_t id, char **body,
                                      GError **error);

/* Of Comment, with `id` and `created_at` alone: those whose text passes `test`, the ones that
 * matter most first. A deciding one has a say on an active branch. The caller owns the result. */
MUST_USE GPtrArray *store_list_comments_to_confirm(Store *store, RepoId repo, bool only_deciding,
                                                   bool (*test)(const char *body), GError **error);
