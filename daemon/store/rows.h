/* store/rows.h: what the commands read. The Records that hold a row own its strings.
 * The members' names are the fields of the JSON and CSV output, and so a public interface. */
#pragma once
#include "base/record.h"
#include "base/timestamp.h"
#include "model/git.h"
#include "model/pull.h"
#include "model/verdict.h"

typedef struct {
    const char *repo;
    const char *default_branch;
    const char *last_error;
    Timestamp last_success_at;
    Timestamp since;
    int64_t rate_remaining;
    int64_t open_alerts;
    bool tracked;
    bool complete; /* the conclusions describe every stored fact */
    /* Not printed. */
    bool judged; /* there are conclusions, if only old ones */
    bool has_active_branch;
    RepoId id;
    const char *policy;
} RepoRow;

typedef struct {
    const char *branch;
    const char *rule;
    const char *cut_sha;
    const char *head_sha;
    int64_t wanted;
    int64_t blocking;
    int64_t in_state[STATE_COUNT];
    BranchStatus status;
    bool tracked; /* not printed */
} BranchRow;

/* One PR on one branch. */
typedef struct {
    const char *repo;
    const char *title, *author, *url;
    const char *branch;
    const char *wanted_because;
    const char *backport_sha;
    const char *released_in;
    const char *note;
    const char *cherry_pick; /* the command that would bring it; NULL unless it is absent */
    Timestamp merged_at, wanted_at, backported_at;
    int pr, backport_pr;
    State state; /* STATE_COUNT: it is neither wanted nor there */
    WantedBy wanted_by;
    EvidenceKind evidence;
    bool blocking, partial;
    /* Not printed. */
    bool wanted;
    bool has_waiver; /* which the state does not show once it is `done` */
    BranchStatus branch_status;
} BackportRow;

typedef struct {
    const char *repo;
    const char *title, *author, *url;
    const char *base;
    const char *merge_sha;
    const char *released_in;
    Timestamp merged_at;
    int pr;
    PullState state; /* merged, too, if a push landed it */
    /* Not printed. */
    bool is_backport; /* it is aimed at a release branch, and has no row of its own */
} PullRow;

typedef struct {
    const char *source_title;
    const char *branch;
    const char *backport_sha;
    const char *detail;
    Timestamp backported_at;
    int source_pr, backport_pr;
    LinkStatus status;
    EvidenceKind evidence;
    bool partial;
    const char *carrier; /* not printed */
} LinkRow;

typedef struct {
    const char *branch;
    const char *target;
    const char *reason;
    const char *decided_by;
    Timestamp decided_at;
    int pr;
    DecisionKind kind;
} DecisionRow;

typedef struct {
    const char *title, *url;
    const char *branch;
    const char *because;
    int pr;
    LooseRequestKind kind;
} RequestRow;

typedef struct {
    int64_t id;
    const char *repo;
    const char *branch;
    const char *message;
    const char *resolution;
    const char *url;
    Timestamp opened_at, resolved_at;
    int pr;
    AlertKind kind;
} AlertRow;

extern const RecordType REPO_ROW, BRANCH_ROW, BACKPORT_ROW, PULL_ROW, LINK_ROW, DECISION_ROW,
    REQUEST_ROW, ALERT_ROW;
