/* store/commit_facts.h: the commit graph, and its gaps: the commits that a stored commit or a
 * branch names and that are not stored. The gaps are all the state that reading history needs.
 * Whatever writes runs inside the caller's transaction. */
#pragma once
#include "model/git.h"
#include "store/store.h"

typedef struct {
    char *sha;      /* the caller's; NULL if no gap is left to fill */
    int pages_owed; /* how many pages to read from it whatever their dates */
} Gap;

/* What saving a page of history came to. */
typedef struct {
    bool met_stored;  /* it held a commit that was stored already */
    bool ends_in_new; /* its last commit was not */
} PageFit;

/* Saves a page of Commit, newest first, and opens a gap for each parent that is not stored. Those
 * gaps owe `pages_owed`, unless the page has met the stored graph. */
MUST_USE bool store_save_commits(Store *store, RepoId repo, const GPtrArray *commits,
                                 int pages_owed, PageFit *fit, GError **error);
/* Does nothing if the commit is stored. */
MUST_USE bool store_want_commit(Store *store, RepoId repo, const char *sha, int pages_owed,
                                GError **error);
MUST_USE bool store_drop_gap(Store *store, RepoId repo, const char *sha, GError **error);
/* A gap that is owed a page, or that may be as new as `read_since` (0: none is). */
MUST_USE bool store_find_gap(Store *store, RepoId repo, Timestamp read_since, Gap *gap,
                             GError **error);

/* `*found` tells whether the commit is stored. `date` may be NULL. */
MUST_USE bool store_find_commit(Store *store, RepoId repo, const char *sha, bool *found,
                                Timestamp *date, GError **error);
/* Whether a branch leads to `sha` through stored commits. It may walk the whole graph. */
MUST_USE bool store_is_on_a_branch(Store *store, RepoId repo, const char *sha, bool *found,
                                   GError **error);
