/* store/queries.h: the questions that the commands ask. The caller owns each result, and NULL
 * means that `error` is set. Several in one transaction see one snapshot. */
#pragma once
#include "store/rows.h"
#include "store/store.h"

/* Of RepoRow. `name` may be a former one; NULL gives them all. */
MUST_USE Records *store_query_repos(Store *store, const char *name, GError **error);
/* Of RepoRow: one, or none. */
MUST_USE Records *store_query_repo(Store *store, RepoId repo, GError **error);
/* Of BranchRow: the active ones first, then from the highest version down. The default branch is
 * among them only if it has rows. */
MUST_USE Records *store_query_branches(Store *store, RepoId repo, GError **error);
/* Of BranchRow: one, which may be the default branch, or none. */
MUST_USE Records *store_query_branch(Store *store, RepoId repo, const char *name, GError **error);
/* Of TagRow: one, or none. */
MUST_USE Records *store_query_tag(Store *store, RepoId repo, const char *name, GError **error);
/* Of ChangeRow: one, or none. */
MUST_USE Records *store_query_change(Store *store, ChangeId change, GError **error);
/* Of LinkRow: all of them. */
MUST_USE Records *store_query_links(Store *store, RepoId repo, GError **error);
/* Of LinkRow: what carries `change`, or seemed to. */
MUST_USE Records *store_query_links_from(Store *store, RepoId repo, ChangeId change,
                                         GError **error);
/* Of LinkRow: what `change` carries, or seemed to. */
MUST_USE Records *store_query_links_to(Store *store, RepoId repo, ChangeId change, GError **error);
/* Of DecisionRow: those in force, oldest first. */
MUST_USE Records *store_query_decisions(Store *store, RepoId repo, ChangeId change, GError **error);
/* Of UnseenRow, without those that are waived; oldest first. */
MUST_USE Records *store_query_unseen(Store *store, RepoId repo, const char *branch, GError **error);

/* Of NoteRow, in merge order: each source once, and the branch's own changes but for release
 * chores and merges. A NULL `tag` means the next release. */
MUST_USE bool store_query_notes(Store *store, RepoId repo, const char *branch, const char *tag,
                                Records *notes, GError **error);
/* Appends a copy of each of the branch's tags after `tag`, the newest first. */
MUST_USE bool store_query_later_releases(Store *store, RepoId repo, const char *branch,
                                         const char *tag, GPtrArray *tags, GError **error);
/* Of SuggestionRow: at most `limit` whose score is `least_score` or more, the best first. */
MUST_USE Records *store_query_suggestions(Store *store, RepoId repo, const char *branch, int limit,
                                          double least_score, GError **error);
/* Of RankingRow: one, or none if the repository has not been ranked yet. */
MUST_USE Records *store_query_ranking(Store *store, RepoId repo, GError **error);

/* NULL and 0 match all. */
typedef struct {
    ChangeId change;
    const char *branch;
    unsigned kinds; /* a bit for each LooseRequestKind */
} RequestFilter;

/* Of RequestRow, without those that are waived. */
MUST_USE Records *store_query_requests(Store *store, RepoId repo, const RequestFilter *filter,
                                       GError **error);

/* NULL, 0 and false match all. The masks have a bit for each value of their enum. */
typedef struct {
    ChangeId change; /* gives a row for every branch, also where it is neither wanted nor there */
    const char *branch;
    const char *author;
    const char *released_in;
    const char *const *labels; /* any of them, in any letter case; ends with NULL */
    Timestamp merged_since, merged_before;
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

/* A PR's change; 0 if it is not stored. */
MUST_USE bool store_find_change_by_number(Store *store, RepoId repo, int pr, ChangeId *change,
                                          GError **error);
/* Appends the ChangeId of each part of its fix, in merge order. */
MUST_USE bool store_find_changes_by_advisory(Store *store, RepoId repo, const char *id,
                                             GArray *changes, GError **error);
/* The change that the commit whose hash starts with the lowercase `prefix` is, or belongs to; 0 if
 * there is none. `is_ambiguous` says that there are several. */
MUST_USE bool store_find_change_by_hash(Store *store, RepoId repo, const char *prefix,
                                        ChangeId *change, bool *is_ambiguous, GError **error);

typedef enum {
    NAMES_OF_BRANCHES,         /* every branch on GitHub */
    NAMES_OF_TRACKED_BRANCHES, /* those that are or were, the default branch among them */
    NAMES_OF_TAGS,
    NAMES_OF_LABELS,
    NAMES_OF_MILESTONES,
} NameKind;

/* Appends strings that `names` then owns. */
MUST_USE bool store_query_names(Store *store, RepoId repo, NameKind kind, GPtrArray *names,
                                GError **error);

/* Of Habit. */
MUST_USE Records *store_query_habits(Store *store, RepoId repo, GError **error);
