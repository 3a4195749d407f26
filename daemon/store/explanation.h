/* store/explanation.h: where a change stands on a branch, why, and what would settle it.
 *
 * `check`, `show`, the alerts, our posts and the page all print these words, and only lay them out.
 * They are plain text, some of it from outside, so each printer escapes them. It is in this layer
 * because an alert takes its words as it is stored. */
#pragma once
#include "store/rows.h"

/* What a colour or a sign should convey. */
typedef enum {
    STANDING_THERE,
    STANDING_IDLE, /* it is not there, and does not block */
    /* These three block. */
    STANDING_ON_ITS_WAY,
    STANDING_IN_DOUBT,
    STANDING_ABSENT,
} Standing;

typedef enum {
    DETAIL_WANTED,
    DETAIL_BACKPORT,
    DETAIL_EVIDENCE,
    DETAIL_RELEASE, /* in a summary, its text is a tag */
    DETAIL_DECISION,
    DETAIL_CODE,
    DETAIL_NOTE,
    DETAIL_OPEN_REVERT,
    DETAIL_TRIAL_PICK,
    DETAIL_ALERT,
} DetailKind;

/* A list gives `label`, `change` and `text`. A summary, which is one line, gives `lead`, `change`
 * and `text`. */
typedef struct {
    DetailKind kind;
    const char *label; /* "Trial pick"; NULL if a list leaves it out */
    const char *lead;  /* "the pick "; NULL if a summary leaves it out */
    ChangeKey change;  /* may be empty; apart from the text, so that it can be a link */
    char *text;        /* "conflicts, but applies after #9" */
} Detail;

/* In the order in which they are offered. */
typedef enum {
    REMEDY_ACCEPT, /* what has arrived is enough */
    REMEDY_PICK,
    REMEDY_MERGE,
    REMEDY_WAIVE,
} RemedyKind;

/* A git command, or else a decision about the row's change and branch. */
typedef struct {
    RemedyKind kind;
    const char *label; /* "To waive" */
    const char *git_line;
    const char *verb;      /* "waive" */
    const char *condition; /* "if the branch does not need it" */
    char options[32];      /* what follows the branch in a shell: "--reason WHY" */
    ChangeText argument;   /* and in a comment: "REASON" */
} Remedy;

/* Borrows from the rows that it was made of. */
typedef struct {
    const BackportRow *row;
    char *state;         /* "done, partial" */
    GPtrArray *details;  /* of Detail */
    GPtrArray *remedies; /* of Remedy; at most one of each kind */
    bool is_questioned;  /* an alert asks for a look, whatever the state */
} Explanation;

/* What else is known of the change, on any branch. Each may be NULL, and then goes unsaid. */
typedef struct {
    const GPtrArray *links;     /* of LinkRow */
    const GPtrArray *decisions; /* of DecisionRow */
    const GPtrArray *alerts;    /* of AlertRow: the open ones */
} Background;

/* `background` may be NULL. The caller owns the result, here and below. */
Explanation *explain_row(const BackportRow *row, const Background *background);
/* From the backport's side. It has only details. */
Explanation *explain_carried(const LinkRow *link);
void explanation_free(Explanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, explanation_free)

/* NULL if it has none of that kind. Borrowed. */
const Remedy *explanation_remedy(const Explanation *explanation, RemedyKind kind);
/* The summary as plain text, which may be "". `left_out` has a bit for each DetailKind that the
 * printer has told in another way. */
char *explanation_summary(const Explanation *explanation, unsigned left_out);

/* Parts, for a printer that needs no more. */
char *explain_state(const BackportRow *row);
char *explain_decision(const DecisionRow *decision);
Standing row_standing(const BackportRow *row);
/* Whether it is there in part or rewritten, and neither a release nor a person has passed it. */
bool row_awaits_review(const BackportRow *row);

/* What the gate rests on: "2 of its last 11 backports had a request". NULL if nothing is known.
 * Where that is thin, "nothing blocks" shows little, and nobody says "ready". */
char *explain_basis(const BranchRow *branch);
bool basis_is_thin(const BranchRow *branch);

static inline ChangeKey row_change(const BackportRow *row)
{
    return (ChangeKey){row->pr, row->sha};
}

/* Empty if it has none. */
static inline ChangeKey row_backport(const BackportRow *row)
{
    return (ChangeKey){row->backport_pr, row->backport_sha};
}
