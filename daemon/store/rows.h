/* store/rows.h: what the commands read. The Records that hold a row own its strings.
 * The members' names are the fields of the JSON and CSV output, and so a public interface. */
#pragma once
#include "base/record.h"
#include "base/timestamp.h"
#include "model/change.h"
#include "model/change_kind.h"
#include "model/git.h"
#include "model/habit.h"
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
    bool analysed; /* there are conclusions, if only old ones */
    bool has_active_branch;
    RepoId id;
    const char *policy;
    int64_t mirror_size; /* -1 with no mirror */
    const char *mirror_error;
    bool lacks_issues; /* GitHub has refused them */
    Timestamp overdue_at;
} RepoRow;

typedef struct {
    const char *branch;
    const char *rule;
    const char *cut_sha;
    const char *head_sha;
    int64_t wanted;
    int64_t blocking;
    int64_t in_state[STATE_COUNT];
    const char *flows_into;
    BranchStatus status;
    bool is_default;
    bool fully_read; /* back to its cut; if not, its counts leave out what came before `since` */
    /* Not printed. */
    bool tracked;
    int backports, requested; /* its last ones, and those that had a request */
    int unclear;              /* candidates that someone may have asked for */
} BranchRow;

/* One change on one branch. */
typedef struct {
    const char *repo;
    const char *title, *author, *url;
    const char *sha, *source_branch;
    const char *branch;
    const char *wanted_because;
    const char *backport_sha;
    const char *released_in;
    const char *note;
    const char *cherry_pick; /* the command that would bring it; NULL unless it is absent */
    const char *merge_from;
    const char *left_out;
    const char *prerequisites; /* of a pick that conflicts; NULL until they were searched for */
    const char *advisories;    /* NULL unless it is a security fix */
    Timestamp merged_at, wanted_at, backported_at;
    int pr, backport_pr, open_revert;
    Applies applies;
    State state; /* STATE_COUNT: it is neither wanted nor there */
    WantedBy wanted_by;
    EvidenceKind evidence;
    Fidelity fidelity;
    bool blocking, partial;
    /* Not printed. */
    ChangeId change;
    const char *pick;          /* the arguments of its cherry-pick, where that would bring it */
    const char *git_line;      /* `cherry_pick` for people, with the title as a comment */
    const char *difference;    /* where it is adapted, or what it lacks */
    const char *lacking_lines; /* " KEY KEY ": the line_key() of each */
    const char *source_pick;   /* like `pick`, in any state */
    const char *security;      /* `advisories` in words */
    bool is_quiet; /* a security fix that is not public, and that nobody asked for: no post names it
                    */
    bool wanted;
    bool compared;
    bool is_rewritten; /* its backport has no line in common with it */
    bool has_waiver;   /* or deferral, which the state does not show once it is `done` */
    BranchStatus branch_status;
} BackportRow;

/* A commit with no PR reads like a PR that merged as that commit. */
typedef struct {
    const char *repo;
    const char *title, *author, *url;
    const char *base;
    const char *merge_sha;
    const char *released_in;
    Timestamp merged_at;
    int pr;
    PullState state; /* merged, too, if a push landed it */
    ChangeRole role;
    bool compared; /* its patch was held against the branches */
    /* Not printed. */
    ChangeId id;
    const char *security; /* as in BackportRow */
    bool is_backport; /* or it is aimed at a release branch and has not landed; and it has no row */
} ChangeRow;

typedef struct {
    const char *source_sha, *source_title;
    const char *branch;
    const char *backport_sha;
    const char *detail;
    const char *rule;
    const char *left_out;
    Timestamp backported_at;
    int source_pr, backport_pr;
    LinkStatus status;
    EvidenceKind evidence;
    Fidelity fidelity;
    bool partial;
    /* Not printed. */
    const char *backport_commit; /* the backport's hash if it has no PR, landed or not */
    const char *difference;
} LinkRow;

typedef struct {
    const char *branch;
    const char *target;
    const char *reason;
    const char *decided_by;
    const char *sha;
    const char *after_tag;
    Timestamp decided_at;
    int pr;
    DecisionKind kind;
} DecisionRow;

typedef struct {
    const char *title, *url;
    const char *branch;
    const char *because;
    const char *sha;
    int pr;
    LooseRequestKind kind;
} RequestRow;

/* A change that is on a branch and in no release, and whose patch GitHub has not given. */
typedef struct {
    const char *sha, *title, *url;
    Timestamp failing_since;
    int pr;
    /* Not printed. */
    ChangeId change;
    bool is_awaited; /* it has been failing for less than PATCH_AWAITED_FOR */
} UnseenRow;

#define PATCH_AWAITED_FOR HOUR

/* While there is one, nobody can say that the branch is ready. `rows` may be NULL. */
const UnseenRow *unseen_find_awaited(const GPtrArray *rows);

typedef struct {
    int64_t id;
    const char *repo;
    const char *branch;
    const char *message;
    const char *resolution;
    const char *url;
    const char *sha;
    Timestamp opened_at, resolved_at;
    int pr;
    AlertKind kind;
} AlertRow;

typedef struct {
    const char *tag;
    const char *branch; /* that it releases; NULL if it is no release */
    bool fully_read;    /* back to the release before it */
} TagRow;

typedef struct {
    const char *sha, *title, *author, *url;
    const char *labels;
    const char *source_branch;
    int pr;
    ChangeKind kind; /* left for the caller to tell */
    const char *advisories;
    const char *release; /* NULL for the next */
    /* Not printed. */
    const char *advisories_in_words;
    const char *paths; /* a line each; NULL if they are not known */
    bool is_unseen;    /* by the project's users; left for the caller too */
} NoteRow;

/* Below this score, a change is not worth a line where people came for something else. */
#define NOTABLE_SCORE 0.2

/* A change that a branch lacks, and that nobody has asked for. */
typedef struct {
    const char *repo, *branch;
    const char *sha;
    const char *title, *author, *url;
    const char *reasons;
    const char *applies; /* for a candidate, with a mirror: clean or conflict */
    double score;
    Timestamp merged_at;
    int pr; /* 0 for a commit with no PR */
    bool candidate;
    /* Not printed. */
    ChangeId change;
    bool is_quiet; /* it may be a security fix that is not public */
} SuggestionRow;

/* What the scores rest on, and how they did on the newest examples: see Backtest. */
typedef struct {
    int64_t examples, backported;
    int64_t tested, tested_backported;
    int64_t top, top_backported;
    double average_precision;
} RankingRow;

extern const RecordType TAG_ROW, REPO_ROW, BRANCH_ROW, BACKPORT_ROW, CHANGE_ROW, LINK_ROW,
    DECISION_ROW, REQUEST_ROW, UNSEEN_ROW, ALERT_ROW, NOTE_ROW, SUGGESTION_ROW, RANKING_ROW,
    HABIT_ROW;

/* Of BackportRow. The order is otherwise kept. Accepts NULL. */
void rows_put_security_first(GPtrArray *rows);
/* Of SuggestionRow. */
void suggestions_drop_quiet(Records *suggestions);
