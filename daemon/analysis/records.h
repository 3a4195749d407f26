/* analysis/records.h: what the judge's steps know and work out. All of it belongs to one Inquiry,
 * and ends with it; pointers between records are borrowed. A NULL list is an empty one.
 *
 *     Pr (a source) ──Link──▶ Change ──Arrival──▶ Branch
 *           └──────────── Standing ─────────────────┘ */
#pragma once
#include "patch/match.h"
#include "store/snapshot.h"
#include "text/requests.h"

typedef struct Arrival Arrival;
typedef struct Branch Branch;
typedef struct Change Change;
typedef struct Node Node;
typedef struct Pr Pr;

/* A commit in the graph. The trunk is the default branch; its line is its first parents. */
struct Node {
    const CommitFact *fact;
    Node **parents; /* one that is not stored is NULL */
    guint n_parents;
    guint visit;    /* the last walk that passed it */
    int depth;      /* greater than that of each stored ancestor */
    int trunk_step; /* the place, from 1, of what brought it to the trunk's line; else 0 */
    bool on_trunk_line;
    bool is_taken_back;    /* pushed to the trunk with no PR, and reverted there */
    GPtrArray *references; /* of Reference */
    Pr *landed_pull;       /* the PR whose merge, rebase or push made this commit */
    Pr *source;            /* the PR that brought it to the trunk */
    GPtrArray *arrivals;   /* on release branches */
    const char *trunk_tag; /* the nearest tag that holds it */
};

/* A later change on the trunk that says it takes a PR out. */
typedef struct {
    Pr *pull;           /* NULL for a direct push */
    const Node *commit; /* NULL only for a PR whose commit is not known */
    int step;           /* on the trunk; 0 if not known */
    bool said_partial;
    bool is_put_back; /* what it took out is on the trunk again */
} Reversal;

struct Pr {
    const PullFact *fact;
    int number;
    bool is_source;               /* it reached the trunk */
    Timestamp merged_at;          /* 0 if it has not landed anywhere */
    Node *landed;                 /* its last commit on its base, if known */
    GPtrArray *commits;           /* of Node: what it brought to the trunk, oldest first */
    GPtrArray *references;        /* of Reference: in its title, body and head branch */
    GPtrArray *commit_references; /* of ReferenceFact: in its own commits */
    GPtrArray *changes;           /* what it is on release branches */
    GPtrArray *standings;
    GPtrArray *orphaned_wants; /* of FormerWant: on branches that are deleted */
    const char *key;           /* of its title; see pr_key() */

    GPtrArray *reversals;        /* of Reversal */
    const Node *pushed_again;    /* the last direct push that copies it to the trunk */
    GPtrArray *reverts;          /* of Pr: what it takes out of the trunk */
    const Reversal *reverted_by; /* set while the trunk lacks it */
    Pr *restored_by;             /* what put it back */
};

struct Branch {
    const char *name, *head_sha;
    Version version;
    const BranchRule *rule;
    BranchStatus status;
    Node *head;
    Timestamp requested_at; /* the latest request that names it */

    const char *cut_sha; /* NULL if unknown */
    Timestamp cut_at;
    int cut_step; /* the trunk's step at the cut; 0 if that lies before what was read */
    int reach;    /* the last step of the trunk that it descends from */

    GPtrArray *arrivals;  /* parents first */
    GPtrArray *changes;   /* those that landed, in order; then the others */
    GPtrArray *standings; /* in no order */
};

/* A commit that a release branch gained after its cut. */
struct Arrival {
    Node *node;
    Branch *branch;
    Change *change; /* NULL before the read_since, and for a source's own commit */
    int position;   /* from 1 */
    int first;      /* for a merge, the position of the first commit that it brought */
    int reach;      /* the branch's reach with this commit */
    bool on_line;
    Timestamp at; /* when it reached the branch */
    const char *tag;
};

typedef enum {
    CHANGE_LANDED,
    CHANGE_OPEN,
    CHANGE_ABANDONED,
} ChangeState;

/* A PR to a release branch, or a commit pushed there. */
struct Change {
    Branch *branch; /* NULL for a PR elsewhere, which matters only as a step in a chain */
    Pr *pull;       /* NULL for a push */
    ChangeState state;
    bool is_undone;      /* a later change reverted all of it */
    bool is_bare_merge;  /* it carries nothing itself */
    GPtrArray *arrivals; /* its commits */
    Arrival *last;       /* NULL unless it has landed */
    Timestamp at;        /* when it landed, or else was opened */
    const Patch *patch;  /* NULL while unknown */
    GPtrArray *links;
    GPtrArray *repeats; /* of Change: the backports on other branches that it names */
    GPtrArray *undid;   /* of Pr: the sources that it took out of the branch */
    bool is_revert;
    bool copies_a_push; /* it names a commit that went to the trunk with no PR */
};

typedef struct {
    Pr *source;
    Change *change;
    EvidenceKind evidence;
    LinkStatus status;
    Match match; /* by content alone */

    const Reference *claim;       /* the strongest words that said so; may be NULL */
    const char *claim_sha;        /* the commit that holds them, if one does */
    GPtrArray *claiming_commits;  /* of char: the hashes of all commits that claim it */
    GPtrArray *picked;            /* of char: the source's own commits that were named */
    const Change *through;        /* the backport that the words really name */
    const Change *restores;       /* the revert that the change takes back */
    const Pr *relanding;          /* the PR that it carries, which landed the source again */
    const DecisionFact *decision; /* the link or unlink that rules it */
    bool tentative, said_partial;

    GPtrArray *undoings; /* of Change: the reverts that took out some of its lines */
    const Change *reverted_by;
    const Pr *instead; /* what a contradicted claim really carries */
} Link;

typedef struct {
    WantedBy by; /* WANTED_BY_COUNT: nothing asks */
    Timestamp at;
    const char *because;
} Want;

/* A request that was taken off a PR. */
typedef struct {
    Want want;
    const MarkFact *mark;
} LapsedWant;

/* One PR on one branch. */
typedef struct {
    Pr *pull;
    Branch *branch;
    Want want;         /* in force */
    Want former;       /* as it once was */
    GPtrArray *lapsed; /* of LapsedWant */
    const char *skip_label;
    const DecisionFact *waiver;
    bool is_decided;           /* a person has looked at it */
    GPtrArray *links;          /* in the order of their changes, once links_sort() has run */
    const Change *reverted_by; /* the last change that took it out, while it stays out */

    /* The verdict. */
    State state;         /* STATE_COUNT: no row */
    const Link *carrier; /* may be NULL */
    bool partial, blocking;
    GPtrArray *left_behind; /* of PullCommitFact: commits of code that did not come, unannounced */
} Standing;
