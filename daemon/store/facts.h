/* store/facts.h: what GitHub or the mirror said. Whatever writes runs inside the caller's
 * transaction. Saving the same thing twice is harmless, and leaves the repository's revision
 * alone. */
#pragma once
#include "model/git.h"
#include "model/issue.h"
#include "model/need.h"
#include "model/pull.h"
#include "model/snapshot.h"
#include "store/store.h"

/* Pull requests and issues --------------------------------------------------------------------- */

/* The circumstances in which a PR was read, which date its labels and its milestone. */
typedef struct {
    /* A PR that is not stored yet, and was updated after this, got its marks at that update.
     * 0 on a first import, which cannot tell when a mark came. */
    Timestamp watched_since;
    Timestamp newest_update; /* of any PR seen so far */
    bool only_if_unknown;    /* leave a stored PR as it is */
    bool only_if_known;      /* do not add a PR */
} Sighting;

/* A copy that is older than the stored one is ignored. */
MUST_USE bool store_save_pull(Store *store, RepoId repo, const Pull *pull, const Sighting *sighting,
                              GError **error);

/* For a label that the PR no longer has. */
MUST_USE bool store_save_removed_label(Store *store, RepoId repo, int number,
                                       const LabelRemoval *removal, GError **error);

/* Forgets one that can ask for nothing. Its labels and its milestone are dated as a PR's. */
MUST_USE bool store_save_issue(Store *store, RepoId repo, const Issue *issue, const IssueFact *text,
                               const Sighting *sighting, GError **error);

/* Comments that speak of backports ------------------------------------------------------------- */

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

/* Security advisories -------------------------------------------------------------------------- */

/* Both are of AdvisoryFact: all that are published. The caller owns the result. */
MUST_USE bool store_save_advisories(Store *store, RepoId repo, const GPtrArray *advisories,
                                    bool *has_news, GError **error);
MUST_USE Records *store_list_advisories(Store *store, RepoId repo, GError **error);

/* Branches and tags. Only the caller knows which matter, so it raises the revision ------------- */

typedef enum {
    REF_BRANCH,
    REF_TAG
} RefKind;

/* Owns its strings. */
typedef struct {
    char *name;
    char *sha;        /* of its commit */
    char *object_sha; /* of what it points at: for an annotated tag, the tag itself */
    bool is_tracked;  /* the analysis takes it for a release branch */
} StoredRef;

/* From name to StoredRef. The caller owns the result. */
MUST_USE GHashTable *store_read_refs(Store *store, RepoId repo, RefKind kind, GError **error);
/* `*sha` is the caller's, and NULL if there is no such branch. */
MUST_USE bool store_read_branch_head(Store *store, RepoId repo, const char *name, char **sha,
                                     GError **error);
/* Whether it was ever tracked, a PR goes to it, or a text that may be a request holds its name. */
MUST_USE bool store_is_branch_spoken_of(Store *store, RepoId repo, const char *name, bool *found,
                                        GError **error);
MUST_USE bool store_save_ref(Store *store, RepoId repo, RefKind kind, const Ref *ref,
                             const char *object_sha, Timestamp now, GError **error);
MUST_USE bool store_delete_ref(Store *store, RepoId repo, RefKind kind, const char *name,
                               GError **error);

/* The commit graph ----------------------------------------------------------------------------- */

/* A commit that a stored commit or a branch names, and that is not stored. The gaps are all the
 * state that reading history needs. */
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

/* Lookups: the answers to what the analysis asked for ------------------------------------------ */

typedef enum {
    OUTCOME_FOUND,
    OUTCOME_TRUNCATED, /* found, as far as GitHub's cap */
    OUTCOME_ABSENT,
    OUTCOME_FAILING, /* no answer: the analysis will ask again */
    OUTCOME_COUNT
} LookupOutcome;

/* Borrows its members. */
typedef struct {
    const Need *need;
    LookupOutcome outcome;
    const char *answer; /* may be NULL */
    Timestamp answer_at;
    const GPtrArray *fingerprints; /* of Fingerprint; may be NULL */
    const GPtrArray *commits;      /* of Commit: a PR's own, oldest first; may be NULL */
    int tries;
    Timestamp retry_at; /* 0: the answer is final */
} LookupRecord;

/* Replaces any earlier answer. The same answer again changes only
 * `tries` and `retry_at`, and does not make the analysis due. */
MUST_USE bool store_save_lookup(Store *store, RepoId repo, const LookupRecord *record,
                                GError **error);
/* How often this version of it was asked for before. */
MUST_USE bool store_count_tries(Store *store, RepoId repo, const Need *need, int *tries,
                                GError **error);
/* Of Need: at most `most` lookups whose `retry_at` has come. The caller owns the result. */
MUST_USE GPtrArray *store_list_due_lookups(Store *store, RepoId repo, Timestamp now, int most,
                                           GError **error);
