/* store/mirror_state.h: what the database knows of a repository's mirror.
 * Whatever writes runs inside the caller's transaction. */
#pragma once
#include "model/git.h"
#include "store/store.h"

typedef struct {
    bool is_known;      /* there is a mirror, or an attempt at one has failed */
    bool is_usable;     /* it had every head when it was last looked at */
    bool may_be_behind; /* there are facts that the analysis has not seen */
    int64_t size;       /* in bytes, then */
} MirrorState;

MUST_USE bool store_read_mirror_state(Store *store, RepoId repo, MirrorState *state,
                                      GError **error);
/* With no `failure` the mirror is usable. If that is news, the analysis is due; and what GitHub
 * showed only in part is forgotten, so that the mirror is asked for it. */
MUST_USE bool store_save_mirror_state(Store *store, RepoId repo, int64_t size, const char *failure,
                                      GError **error);
MUST_USE bool store_forget_mirror(Store *store, RepoId repo, GError **error);

/* The caller owns the hashes, each of which may be NULL: the PR's head, that of its base branch,
 * and the commit that merged it. */
MUST_USE bool store_read_pull_hashes(Store *store, RepoId repo, const char *number, char **head,
                                     char **base, char **merge, GError **error);
/* From a PR's number, as text, to the heads of the others that were merged at its time, with spaces
 * between them. The caller owns the result. */
MUST_USE GHashTable *store_list_pulls_merged_together(Store *store, RepoId repo, GError **error);
