/* store/snapshot.h: all that the judge reads about one repository, in memory. Bodies and messages
 * stay in the file: their references stand for them. The snapshot owns every string and array. */
#pragma once
#include "base/timestamp.h"
#include "model/fingerprint.h"
#include "model/git.h"
#include "model/need.h"
#include "model/policy.h"
#include "model/pull.h"
#include "model/reference.h"
#include "model/verdict.h"
#include "store/store.h"

typedef struct {
    const char *sha;
    const char *parents; /* separated by spaces */
    const char *author;  /* may be NULL */
    const char *subject;
    Timestamp committed_at;
    bool lists_commits; /* a squash that kept the messages of its commits */
} CommitFact;

typedef struct {
    int number;
    PullState state;
    const char *title, *base, *head_sha, *url;
    const char *author, *merge_sha; /* may be NULL */
    Timestamp created_at, closed_at, merged_at;
} PullFact;

typedef struct {
    int pr;
    bool is_milestone;
    const char *name; /* equal names are one pointer */
    Timestamp added_at, removed_at, missed_at;
} MarkFact;

typedef struct {
    int number;
    const char *author; /* may be NULL */
    const char *association, *body;
    Timestamp created_at;
} CommentFact;

/* To the same repository. */
typedef struct {
    int from_pr;
    const char *from_sha;
    Reference reference;
} ReferenceFact;

typedef struct {
    const char *sha, *subject;
    bool is_merge;
} PullCommitFact;

/* An answered need. Its files or commits are a range of the snapshot's arrays. */
typedef struct {
    int64_t id;
    NeedKind kind;
    const char *subject, *version;
    bool absent, truncated;
    const char *answer; /* may be NULL */
    Timestamp answer_at;
    guint first, count;
} LookupFact;

typedef struct {
    int pr;
    const char *branch;
    DecisionKind kind;
    const char *target, *reason; /* may be NULL */
    const char *decided_by;
} DecisionFact;

/* A request, as the last conclusions had it. */
typedef struct {
    int pr;
    const char *branch;
    bool in_force, branch_is_deleted;
    WantedBy by;
    Timestamp at;
    const char *because;
} FormerWant;

typedef struct {
    const char *name;
    BranchStatus status;
    bool tracked;
    const char *missing; /* the numbers of the PRs that it lacked, as words; may be NULL */
} FormerBranch;

/* Where the judging of a repository stands. */
typedef struct {
    int64_t revision, judged_revision;
    int judged_rules, parsed_rules;
    int64_t decisions; /* changes whenever a decision is made or taken back */
    Timestamp read_since, judge_again_at;
    Timestamp now; /* by GitHub's clock */
} AnalysisStatus;

typedef struct {
    RepoId id;
    AnalysisStatus status;
    const char *name;
    const char *default_branch; /* NULL until the repository has been read once */
    Policy *policy;
    GArray *branches, *tags; /* of Ref, by name */
    GArray *commits;         /* of CommitFact */
    GArray *pulls;           /* of PullFact, by number */
    GArray *marks;           /* of MarkFact, by PR */
    GArray *comments;        /* of CommentFact, oldest first */
    GArray *references;      /* of ReferenceFact */
    GArray *lookups;         /* of LookupFact, by id */
    GArray *fingerprints;    /* of Fingerprint */
    GArray *pull_commits;    /* of PullCommitFact */
    GArray *decisions;       /* of DecisionFact: those in force, oldest first */
    GArray *former_wants;    /* of FormerWant */
    GArray *former_branches; /* of FormerBranch */
    GStringChunk *strings;
} Snapshot;

MUST_USE bool store_read_analysis_status(Store *store, RepoId repo, AnalysisStatus *status,
                                         GError **error);

/* Inside a transaction, so that the parts agree. The caller owns the result. */
MUST_USE Snapshot *store_read_snapshot(Store *store, RepoId repo, GError **error);
void snapshot_free(Snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Snapshot, snapshot_free)
