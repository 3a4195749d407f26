/* store/queries.h: the questions that the commands ask. The caller owns each result, and NULL
 * means that `error` is set. Several in one transaction see one snapshot. */
#pragma once
#include "store/rows.h"
#include "store/store.h"

/* Of RepoRow. `name` may be a former one; NULL gives them all. */
MUST_USE Records *store_query_repos(Store *store, const char *name, GError **error);
/* Of BranchRow: the active ones first, then from the highest version down. */
MUST_USE Records *store_query_branches(Store *store, RepoId repo, GError **error);
/* Of PullRow: one, or none. */
MUST_USE Records *store_query_pull(Store *store, RepoId repo, int pr, GError **error);
/* Of LinkRow: what carries `pr`, or seemed to. */
MUST_USE Records *store_query_links_from(Store *store, RepoId repo, int pr, GError **error);
/* Of LinkRow: what `pr` carries, or seemed to. */
MUST_USE Records *store_query_links_to(Store *store, RepoId repo, int pr, GError **error);
/* Of DecisionRow: those in force, oldest first. */
MUST_USE Records *store_query_decisions(Store *store, RepoId repo, int pr, GError **error);

/* NULL and 0 match all. */
typedef struct {
    int pr;
    const char *branch;
    bool unmerged, stray; /* which kinds to give */
} RequestFilter;

/* Of RequestRow, without those that are waived. */
MUST_USE Records *store_query_requests(Store *store, RepoId repo, const RequestFilter *filter,
                                       GError **error);

/* NULL, 0 and false match all. The masks have a bit for each value of their enum. */
typedef struct {
    int pr; /* gives a row for every branch, also where it is neither wanted nor there */
    const char *branch;
    const char *author;
    const char *released_in;
    unsigned states, wanted_by, evidence;
    bool blocking; /* and on an active branch */
    bool unreleased;
} BackportFilter;

/* These two append to `rows`, so that one listing can span repositories. Backports come by
 * branch and then in merge order, and alerts oldest first. */
MUST_USE bool store_query_backports(Store *store, RepoId repo, const BackportFilter *filter,
                                    Records *rows, GError **error);
/* `branch` may be NULL. */
MUST_USE bool store_query_alerts(Store *store, RepoId repo, const char *branch, bool resolved_too,
                                 Records *rows, GError **error);

typedef enum {
    NAMES_OF_BRANCHES, /* every branch on GitHub */
    NAMES_OF_RELEASE_BRANCHES,
    NAMES_OF_TAGS,
    NAMES_OF_LABELS,
    NAMES_OF_MILESTONES,
} NameKind;

/* Appends strings that `names` then owns. */
MUST_USE bool store_query_names(Store *store, RepoId repo, NameKind kind, GPtrArray *names,
                                GError **error);
