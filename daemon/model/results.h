/* model/results.h: what an analysis concludes, as rows. Their fields are the columns in schema/;
 * 0 and NULL mean none. The arena that the analysis was given owns them all. */
#pragma once
#include "model/habit.h"
#include "model/link_rule.h"
#include "model/snapshot.h"

typedef struct {
    const char *name, *rule, *cut_sha, *head_sha, *flows_into;
    BranchStatus status;
    int rank;
    int backports, requested; /* its last ones, and those that a request had foretold */
    bool is_default, only_security;
    Timestamp cut_at, head_at;
} BranchResult;

typedef struct {
    ChangeKey change;
    const char *sha, *branch, *released_in;
    ChangeRole role;
    bool is_last, unexplained;
} BranchCommitResult;

typedef struct {
    ChangeKey change;
    const char *branch, *sha, *pick, *released_in, *inherited_by, *lost_in, *title;
    Timestamp merged_at;
    int position;
    ChangeRole role;
    bool compared, reverted;
} LandingResult;

typedef struct {
    ChangeKey change;
    const char *sha;
} PullLandingResult;

typedef struct {
    const char *tag, *branch, *sha;
    Timestamp released_at;
    int position;
    bool is_final;
} ReleaseResult;

/* What a link and a verdict both say of a backport. */
typedef struct {
    ChangeKey change;
    const char *sha, *left_out;
    const char *difference;    /* in words: where it is adapted, or what it lacks */
    const char *lacking_lines; /* the line_key() of each, in decimal, with spaces around */
    Timestamp landed_at;
    EvidenceKind evidence; /* EVIDENCE_COUNT where there is none */
    Fidelity fidelity;     /* likewise */
    bool partial;
} BackportResult;

typedef struct {
    ChangeKey source;
    const char *branch, *detail;
    BackportResult backport;
    Timestamp reverted_at;
    LinkStatus status;
    LinkRule rule;
    Review review;
} LinkResult;

typedef struct {
    ChangeKey change;
    const char *branch, *wanted_because, *released_in, *merge_from, *note;
    State state;
    WantedBy wanted_by; /* WANTED_BY_COUNT if it never was */
    Applies applies;
    int open_revert;
    bool blocking, wanted, is_rewritten, is_quiet;
    Timestamp wanted_at, arrived_at;
    BackportResult backport;
} VerdictResult;

typedef struct {
    ChangeKey change;
    const char *branch, *because;
    LooseRequestKind kind;
} LooseRequestResult;

typedef struct {
    ChangeKey change; /* none for an alert about a whole branch */
    const char *branch, *message;
    AlertKind kind;
    Timestamp due_at;
    bool is_urgent;
} PendingAlert;

typedef struct {
    ChangeKey change;
    const char *advisories, *in_words;
    bool is_candidate, is_quiet;
} SecurityFixResult;

typedef struct {
    ChangeKey change;
    const char *advisory; /* "" if it has no id */
    LineVersions line;
} FixedVersionResult;

/* A deferral that a release has ended. */
typedef struct {
    int64_t decision;
    const char *tag;
} LapseResult;

typedef struct {
    Timestamp again_at; /* when time alone will change one of them; 0 for never */
    GPtrArray *branches, *branch_commits, *landings, *pull_landings, *releases;
    GPtrArray *links, *verdicts, *loose_requests, *pending_alerts, *lapses, *habits;
    GPtrArray *security_fixes, *fixed_versions;
    GPtrArray *requests; /* of RequestRecord: those in force */
} Results;
