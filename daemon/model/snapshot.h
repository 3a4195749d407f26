/* model/snapshot.h: all that the analysis reads about one repository: its facts, its policy, and
 * the records of decisions and requests. Descriptions and messages stay in the database: what was
 * parsed from them stands in. An arena owns every string and list; a NULL list is an
 * empty one. */
#pragma once
#include "base/arena.h"
#include "base/timestamp.h"
#include "model/advisory.h"
#include "model/change.h"
#include "model/fingerprint.h"
#include "model/git.h"
#include "model/need.h"
#include "model/policy.h"
#include "model/pull.h"
#include "model/reference.h"
#include "model/verdict.h"

typedef struct {
    const char *sha;
    const char *parents; /* separated by spaces */
    const char *subject, *title_key;
    const char *author, *request_text, *advisories; /* may be NULL */
    Timestamp committed_at;
    bool lists_commits; /* a squash that kept the messages of its commits */
} CommitFact;

typedef struct {
    int number;
    PullState state;
    const char *title, *title_key, *base, *head, *head_sha;
    const char *author, *merge_sha, *request_text, *advisories; /* may be NULL */
    Timestamp created_at, closed_at, merged_at;
} PullFact;

/* A label or a milestone. */
typedef struct {
    int number; /* of the PR or issue */
    bool is_milestone;
    const char *name;
    Timestamp added_at, removed_at, missed_at;
} MarkFact;

/* One that names something, or was turned down. */
typedef struct {
    int number;
    const char *requested, *mentioned; /* numbers and hashes, with spaces between; may be NULL */
    bool is_declined;
} IssueFact;

typedef struct {
    int64_t id;
    int number;
    Permission permission;
    const char *author; /* may be NULL */
    const char *association, *body;
    Timestamp created_at;
} CommentFact;

/* To the same repository. With both origins, it is in one of a PR's own commits. */
typedef struct {
    int from_pr;
    const char *from_sha;
    Reference reference;
} ReferenceFact;

typedef struct {
    const char *sha, *subject;
    bool is_merge;
} PullCommitFact;

/* An answered need. */
typedef struct {
    NeedKind kind;
    bool absent, truncated;
    bool is_outdated; /* format 2 stored it, so its fingerprints have no places */
    const char *subject, *version;
    const char *answer; /* may be NULL */
    Timestamp answer_at;
    GPtrArray *files;   /* of Fingerprint */
    GPtrArray *commits; /* of PullCommitFact, oldest first */
} LookupFact;

typedef struct {
    int64_t id;
    ChangeKey change;
    const char *branch;
    DecisionKind kind;
    const char *target, *after_tag, *reason; /* may be NULL */
    const char *decided_by;
    Timestamp decided_at;
} DecisionFact;

/* The last request that was seen for a change on a branch. */
typedef struct {
    ChangeKey change;
    const char *branch, *because;
    const char *origin; /* the label, the milestone or the comment's id; may be NULL */
    WantedBy by;
    bool is_candidate, in_force;
    Timestamp at;
} RequestRecord;

typedef struct {
    const char *name, *url;
    const char *default_branch; /* NULL until the repository has been read once */
    const Policy *policy;
    Timestamp now;        /* by GitHub's clock */
    Timestamp read_since; /* all that is newer is stored; 0 until the analysis has set it */
    bool has_mirror;      /* patches cost no request, and picks can be tried */
    bool is_private;

    GPtrArray *branches, *tags; /* of Ref, by name */
    GPtrArray *commits;         /* of CommitFact */
    GPtrArray *pulls;           /* of PullFact, by number */
    GPtrArray *marks;           /* of MarkFact, on PRs */
    GPtrArray *issue_marks;     /* of MarkFact, on issues */
    GPtrArray *issues;          /* of IssueFact */
    GPtrArray *comments;        /* of CommentFact, oldest first */
    GPtrArray *references;      /* of ReferenceFact */
    GPtrArray *advisories;      /* of AdvisoryFact */
    GPtrArray *lookups;         /* of LookupFact */
    GPtrArray *decisions;       /* of DecisionFact: those in force, oldest first */
    GPtrArray *past_requests;   /* of RequestRecord */
} Snapshot;
