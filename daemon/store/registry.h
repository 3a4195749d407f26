/* store/registry.h: which repositories are tracked, what they are called, and how their last poll
 * went. Whatever writes runs inside the caller's transaction. */
#pragma once
#include "model/git.h"
#include "model/policy.h"
#include "store/store.h"

/* What a poll must know of its repository. Owns its members. */
typedef struct {
    RepoId id;
    int64_t github_id;    /* 0 until GitHub has answered for it */
    char *name;           /* as GitHub last spelled it; until then, as it was configured */
    char *default_branch; /* NULL until GitHub has answered */
    char *clone_url;      /* likewise */
    bool is_archived, has_issues, has_pulls;
    Policy *policy;
    Timestamp read_since; /* 0 until the analysis has set it */
    Timestamp last_success_at;
    Timestamp github_time, issues_due_at, quiet_until; /* see the table `repo` */
    bool is_imported;                                  /* a poll has run to its end */
} RepoState;

MUST_USE RepoState *store_read_repo_state(Store *store, RepoId repo, GError **error);
void repo_state_free(RepoState *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RepoState, repo_state_free)

/* The repository that has or had `name`; a new one with the default policy if there is none. */
MUST_USE bool store_register_repo(Store *store, const char *name, RepoId *repo, GError **error);
/* A NULL `policy` leaves the stored one in force. */
MUST_USE bool store_track_repo(Store *store, RepoId repo, const Policy *policy, GError **error);
/* `kept` is of RepoId. */
MUST_USE bool store_untrack_other_repos(Store *store, const GArray *kept, GError **error);

/* See the table `lineless_repo`. */
MUST_USE bool store_is_lineless(Store *store, const char *name, const char *seen_as,
                                bool *is_lineless, GError **error);
MUST_USE bool store_save_lineless(Store *store, const char *name, const char *seen_as,
                                  GError **error);

/* `outcome` is why its last search failed, "" if it did not, or NULL while none has ended. */
MUST_USE bool store_save_pattern(Store *store, const char *name, const char *outcome,
                                 GError **error);
MUST_USE bool store_drop_other_patterns(Store *store, char *const *kept, GError **error);
/* From a pattern to why some of its repositories may be unknown. The caller owns the result. */
MUST_USE GHashTable *store_list_pattern_problems(Store *store, GError **error);
/* For each tracked repository that no daemon has polled last. */
MUST_USE bool store_expect_polls(Store *store, Timestamp overdue_at, GError **error);

/* Gives 0 if no stored repository has that id. */
MUST_USE bool store_find_github_repo(Store *store, int64_t github_id, RepoId *repo, GError **error);
/* Records what GitHub says of the repository. Its former names stay valid. */
MUST_USE bool store_save_identity(Store *store, RepoId repo, const Repository *identity,
                                  GError **error);
/* For one whose PRs are switched on again. */
MUST_USE bool store_forget_absent_pulls(Store *store, RepoId repo, GError **error);
/* For a repository that was never read, and turned out to be `heir` under another name. */
MUST_USE bool store_merge_repo(Store *store, const RepoState *unread, RepoId heir, GError **error);
/* For one whose name now belongs to another: it keeps its rows, untracked, as NAME@GITHUB_ID. */
MUST_USE bool store_set_repo_aside(Store *store, RepoId repo, GError **error);

/* Makes the analysis due. The functions that save a fact call it when that fact is news. */
MUST_USE bool store_bump_revision(Store *store, RepoId repo, GError **error);
MUST_USE bool store_save_github_time(Store *store, RepoId repo, Timestamp time, GError **error);
/* 0 once they are read. */
MUST_USE bool store_save_issues_due(Store *store, RepoId repo, Timestamp due_at, GError **error);
MUST_USE bool store_end_quiet(Store *store, RepoId repo, GError **error);

typedef struct {
    const char *failure; /* borrowed; NULL after a success */
    Timestamp fresh_at;  /* after a success: when its reading began, by the local clock */
    int rate_limit;      /* 0 where GitHub sets none */
    int rate_remaining;
    Timestamp rate_reset_at;
    Timestamp quiet_until, overdue_at; /* by the local clock; may be 0 */
} PollRecord;

MUST_USE bool store_record_poll(Store *store, RepoId repo, const PollRecord *record,
                                GError **error);
