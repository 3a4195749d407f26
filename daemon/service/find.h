/* service/find.h: the change or branch that someone typed, at a shell or in a comment.
 * What is unknown is an ERROR_USAGE, in words that suit both. */
#pragma once
#include "store/queries.h"

/* `typed` is a PR (12, #12, OWNER/NAME#12), a hash (whole or abbreviated, OWNER/NAME@HASH), an
 * advisory's id, or the URL of any. A commit of a PR gives that PR, and an id each part of its fix.
 * Of ChangeId; the caller owns it. */
MUST_USE GArray *find_changes(Store *store, RepoId repo, const char *typed, GError **error);
/* Where only one will do. Gives 0 on failure. */
MUST_USE ChangeId find_change(Store *store, RepoId repo, const char *typed, GError **error);
/* The id that such a text is, or NULL. The caller owns the result. */
char *find_named_advisory(const char *typed);
/* The repository that such a text names, or NULL. The caller owns the result. */
char *find_named_repo(const char *typed);

/* What carries a change to `branch`, typed in the same way, as a decision's target: a PR's number
 * or a whole hash. The caller owns the result. */
MUST_USE char *find_backport(Store *store, RepoId repo, const char *branch, const char *typed,
                             GError **error);

/* That one of the repositories tracks the branch, or once did. */
MUST_USE bool find_branch(Store *store, const RepoId *repos, size_t n_repos, const char *name,
                          GError **error);
