/* store/comment_facts.h: the comments that speak of backports. Whatever writes runs inside the
 * caller's transaction, and raises the repository's revision only if it changes something. */
#pragma once
#include "model/git.h"
#include "model/pull.h"
#include "store/store.h"

/* `is_command`: it gives one, and its author has `permission` now. */
MUST_USE bool store_save_comment(Store *store, RepoId repo, const Comment *comment, bool is_command,
                                 Permission permission, GError **error);
MUST_USE bool store_delete_comment(Store *store, RepoId repo, int64_t id, GError **error);
/* Whether it is stored with these very words. */
MUST_USE bool store_has_comment(Store *store, RepoId repo, const Comment *comment, bool *found,
                                GError **error);

/* Of Comment, with `id` and `created_at` alone: those whose text passes `test`, the ones that
 * matter most first. The caller owns the result. */
MUST_USE GPtrArray *store_list_comments_to_confirm(Store *store, RepoId repo,
                                                   bool (*test)(const char *body), GError **error);
