/* model/verdict.h: the words in which conclusions are given. Their names are public. */
#pragma once

/* In order of precedence. */
typedef enum {
    STATE_DONE,
    STATE_INHERITED,
    STATE_WAIVED,
    STATE_PENDING,
    STATE_REVERTED,
    STATE_LIKELY,
    STATE_MISSING,
    STATE_WITHDRAWN,
    STATE_CANDIDATE,
    STATE_COUNT
} State;

/* When several rules ask, the first here is reported. */
typedef enum {
    WANTED_BY_MANUAL,
    WANTED_BY_LABEL,
    WANTED_BY_MILESTONE,
    WANTED_BY_COMMENT,
    WANTED_BY_TEXT,
    WANTED_BY_ISSUE,
    WANTED_BY_EVERYTHING,
    WANTED_BY_FORWARD, /* what a merge will bring needs no pick */
    WANTED_BY_SECURITY,
    WANTED_BY_GAP,
    WANTED_BY_FOLLOWUP,
    WANTED_BY_REVERT,
    WANTED_BY_REGRESSION,
    WANTED_BY_PATH,
    WANTED_BY_DROPPED, /* a force push took its backport off the branch */
    WANTED_BY_COUNT
} WantedBy;

/* Strongest first. */
typedef enum {
    EVIDENCE_MANUAL,
    EVIDENCE_TRAILER,
    EVIDENCE_DECLARED,
    EVIDENCE_TITLE,
    EVIDENCE_CONTENT,
    EVIDENCE_ISSUE,
    EVIDENCE_TREE, /* no backport is known, and the branch's files hold the change */
    EVIDENCE_COUNT
} EvidenceKind;

/* How a source's lines of code stand on a branch. */
typedef enum {
    FIDELITY_IDENTICAL,
    FIDELITY_ADAPTED,    /* others stand in the place of some */
    FIDELITY_INCOMPLETE, /* one never came, or has gone, with nothing in its place */
    FIDELITY_COUNT
} Fidelity;

/* Of what an open backport would bring; the worst first. */
typedef enum {
    REVIEW_FAILURE,
    REVIEW_PENDING,
    REVIEW_SUCCESS,
    REVIEW_COUNT
} Review;

typedef enum {
    LINK_LANDED,
    LINK_OPEN,
    LINK_LIKELY,       /* landed, on evidence too weak for `done` */
    LINK_REVERTED,     /* landed, and was taken out again */
    LINK_ABANDONED,    /* closed unmerged, or merged and since dropped from the branch */
    LINK_CONTRADICTED, /* claimed, but the change carries another PR instead */
    LINK_REJECTED,     /* by `backportd unlink` */
    LINK_STATUS_COUNT
} LinkStatus;

typedef enum {
    BRANCH_ACTIVE,
    BRANCH_RETIRED,
    BRANCH_DELETED,
    BRANCH_STATUS_COUNT
} BranchStatus;

typedef enum {
    ALERT_MISSING,
    ALERT_LIKELY,
    ALERT_STALLED,
    ALERT_REVERTED,
    ALERT_CONTRADICTED,
    ALERT_SOURCE_UNMERGED,
    ALERT_SYNC,
    ALERT_PARTIAL,
    ALERT_UNMERGED,
    ALERT_PUBLISH,
    ALERT_ADVISORY,
    ALERT_KIND_COUNT
} AlertKind;

typedef enum {
    DECISION_WAIVE,
    DECISION_LINK,
    DECISION_UNLINK,
    DECISION_WANT,
    DECISION_DEFER,
    DECISION_KIND_COUNT
} DecisionKind;

/* Why a request has no verdict. */
typedef enum {
    LOOSE_UNMERGED, /* the PR is still open */
    LOOSE_STRAY,    /* no tracked branch has that name */
    LOOSE_IGNORED,  /* a usual label, which the branch's `labels` switches off */
    LOOSE_UNCLEAR,  /* it speaks of backports, and is not understood */
    LOOSE_KIND_COUNT
} LooseRequestKind;

/* How a trial pick went. */
typedef enum {
    APPLIES_CLEAN,
    APPLIES_CONFLICT,
    APPLIES_COUNT
} Applies;

extern const char *const STATE_NAMES[STATE_COUNT];
extern const char *const WANTED_BY_NAMES[WANTED_BY_COUNT];
extern const char *const EVIDENCE_NAMES[EVIDENCE_COUNT];
extern const char *const FIDELITY_NAMES[FIDELITY_COUNT];
extern const char *const REVIEW_NAMES[REVIEW_COUNT];
extern const char *const LINK_STATUS_NAMES[LINK_STATUS_COUNT];
extern const char *const BRANCH_STATUS_NAMES[BRANCH_STATUS_COUNT];
extern const char *const ALERT_KIND_NAMES[ALERT_KIND_COUNT];
extern const char *const DECISION_KIND_NAMES[DECISION_KIND_COUNT];
extern const char *const LOOSE_KIND_NAMES[LOOSE_KIND_COUNT];
extern const char *const APPLIES_NAMES[APPLIES_COUNT];

/* "waived by dev1: not needed". `reason` may be NULL. The caller owns the result. */
char *decision_in_words(DecisionKind kind, const char *decided_by, const char *reason);
