/* analysis/history/history.h: the commit graph, the tracked branches and their changes, as
 * history_build() makes them. It knows what each change says, and nothing of backports.
 *
 *     GraphCommit ──BranchCommit──▶ Branch ◀──BranchChange── Change
 *
 * The arena owns all of it. A NULL list is an empty one. */
#pragma once
#include "analysis/match.h"
#include "model/snapshot.h"
#include "text/version.h"

typedef struct Branch Branch;
typedef struct BranchChange BranchChange;
typedef struct BranchCommit BranchCommit;
typedef struct Change Change;
typedef struct CommitReference CommitReference;
typedef struct GraphCommit GraphCommit;

/* A chain takes a fifth of the memory of a list, and nearly every commit has just one. */
struct CommitReference {
    const ReferenceFact *fact;
    const CommitReference *next;
};

/* A branch's *line* is its first parents. */
struct GraphCommit {
    const CommitFact *fact;
    const GraphCommit **parents; /* one that is not stored is NULL */
    guint n_parents;
    int depth; /* greater than that of each stored ancestor */
    int step;  /* the place, from 1, of what brought it to the default branch's line; else 0 */
    bool on_default_line;
    bool ends_a_change; /* it is a merge, or what a PR left on its base */
    bool is_a_release;  /* a tag with a version points at it */
    const CommitReference *references;
    const Change *landed_pull;       /* the PR whose merge, rebase or push made it */
    const Change *change;            /* what it belongs to, where it first landed */
    const BranchCommit *on_branches; /* the first of a chain */
};

/* A commit of the default branch, or one that a release branch gained after its cut. */
struct BranchCommit {
    const GraphCommit *commit;
    const Branch *branch;
    const BranchCommit *next;   /* the same commit on another branch */
    const BranchCommit *merge;  /* the commit of the line that brought it; itself, if on the line */
    const BranchChange *change; /* NULL before what was read, and for another branch's own work */
    const char *tag;            /* the nearest release that holds it */
    Timestamp at;               /* when it reached the branch */
    int position;               /* from 1 */
    int first;                  /* for a merge, the position of the first commit that it brought */
    int reach;                  /* the branch's reach with this commit */
};

/* In the order in which a line's end draws near. */
typedef enum {
    LINE_GOES_ON,
    LINE_IS_QUIET,      /* it was released, and has had no commit since the next was cut */
    LINE_IS_SUPERSEDED, /* and that has been released too */
    LINE_IS_SPENT,      /* it is for one release, which is out */
} LineEnd;

struct Branch {
    const char *name, *head_sha;
    Version version;
    const BranchRule *rule;
    const char *tracked_because; /* in words */
    const char *series;          /* of its releases: see version_series() */
    bool names_its_releases;     /* their versions start with the branch's, here or on its like */
    bool is_default;
    LineEnd end;
    BranchStatus status;
    int rank;                /* 0 for the highest */
    const GraphCommit *head; /* NULL until it is stored */

    const char *cut_sha; /* NULL if unknown */
    Timestamp cut_at;
    int cut_step; /* the default branch's step at the cut; 0 if that lies before what was read */
    int reach;    /* the last step of the default branch that it descends from */

    GPtrArray *commits;   /* of BranchCommit, parents first */
    GPtrArray *changes;   /* of BranchChange: those that landed, in order; then the others */
    GPtrArray *releases;  /* of Release, by version */
    GPtrArray *merges_up; /* of MergeUp, by the branch above, nearest first, and then by time */
};

/* What a change's title, description or commit names. */
typedef struct {
    const Reference *reference;
    const char *found_in;      /* the commit whose message it is in; else NULL */
    const Change *change;      /* NULL for an issue, and for what is not stored */
    const GraphCommit *commit; /* if it names a commit of the graph */
    const char *sha;           /* if it names a commit: the whole hash, where that is known */
} Named;

/* A PR, a topic's merge with no PR, or a commit that belongs to neither. */
struct Change {
    const PullFact *pull; /* NULL for a commit */
    const char *title, *title_key, *author;
    const Branch *branch;      /* the tracked branch where it first landed; NULL if it has not */
    const GraphCommit *commit; /* its last commit there, if known */
    const Change *carrier;     /* what brought a stacked PR to the default branch */
    GPtrArray *stacked;        /* of Change: those that it is the carrier of */
    const GraphCommit *head;   /* of a PR, if that is stored */
    Timestamp merged_at;       /* 0 if it has not landed anywhere */
    GPtrArray *commits;        /* of GraphCommit, oldest first */
    GPtrArray *names;          /* of Named */
    GPtrArray *subject_keys;   /* of char: those of a backport PR's own commits, where listed */
    const Patch *patch;        /* NULL while unknown */
    const BranchChange *on_branches; /* the first of a chain */
    bool is_merge;                   /* of one branch into another: it carries nothing itself */
    bool lost_its_commit; /* it was merged into the default branch, which lacks that commit */
    bool patch_failed;    /* GitHub was asked for it, and did not give it */
};

typedef enum {
    CHANGE_LANDED,
    CHANGE_OPEN,
    CHANGE_ABANDONED,
} ChangeState;

/* A change that is on a branch, or was meant for it. */
struct BranchChange {
    const Change *change;
    const Branch *branch;     /* NULL for a PR elsewhere, which matters only as a step in a chain */
    const BranchChange *next; /* the same change on another branch */
    ChangeState state;
    GPtrArray *commits;       /* of GraphCommit */
    const BranchCommit *last; /* NULL unless it has landed */
    Timestamp at;             /* when it landed, or else was opened */
};

/* A tag with a version in its name. */
typedef struct {
    const Ref *ref;
    const GraphCommit *commit; /* NULL if it is not stored */
    const Branch *branch;      /* NULL if it releases none that is tracked */
    const char *series;
    Version version;
    bool is_final;
} Release;

typedef struct {
    const Branch *into;
    Timestamp at;
} MergeUp;

/* Something that asks for a change on a branch. */
typedef struct {
    WantedBy by; /* WANTED_BY_COUNT: nothing does */
    bool is_candidate;
    Timestamp at;
    const char *because, *origin;
    const Branch *merge_from; /* where a merge should bring it, and not a pick */
} BackportRequest;

/* What a label, a milestone, a comment, a text or an issue says of one branch. */
typedef struct {
    const Change *change; /* that it stands on */
    const Branch *branch;
    BackportRequest request;
    bool skips;             /* it says that the change is not needed there */
    const MarkFact *lapsed; /* the label or milestone, if it was taken off */
} WrittenRequest;

/* One that no verdict can answer. */
typedef struct {
    const Change *change;
    LooseRequestKind kind;
    const char *branch, *because, *origin;
} LooseRequest;

/* What makes a change look like a security fix. It may have no code, or be a backport. */
typedef struct {
    const Change *change;
    const char *ids;   /* a word list, with each one's other name; may be NULL */
    bool is_from_fork; /* with neither this nor an id, it has only the label `security` */
} SecuritySign;

/* What a label such as no-backport says of a line. */
typedef enum {
    REFUSED_NOT,
    REFUSED_IN_GENERAL,
    REFUSED_BY_NAME,
} Refusal;

typedef struct {
    const Snapshot *snapshot;
    const Policy *policy;
    Timestamp read_since;  /* earlier than the snapshot's if more must be read first */
    Timestamp fresh_since; /* how far back a fresh database would read */
    Timestamp again_at;    /* when time alone will change it; 0 for never */

    const Branch *default_branch;
    GPtrArray *branches;         /* highest version first, the default branch among them */
    GPtrArray *release_branches; /* the same without it */
    GPtrArray *commits;          /* of GraphCommit */
    GPtrArray *pulls;            /* of Change, by number */
    GPtrArray *sources;          /* of Change: the default branch's, in merge order; no merges */
    GPtrArray *backports;        /* of BranchChange: all that may be one; no merges */
    GPtrArray *releases;         /* by version */
    GPtrArray *written_requests, *loose_requests;
    GPtrArray *security_signs;

    /* For the functions below. */
    GHashTable *by_sha, *by_number, *lookups, *added_by, *renamed_from;
    PairMap *refusals, *closers;
} History;

/* While it is built: time alone will change it at that moment. */
void history_changes_at(History *history, Timestamp moment);

/* Each of these gives NULL for what is not there. A hash is a whole one, and may be NULL. */
const GraphCommit *history_commit(const History *history, const char *sha);
const Change *history_pull(const History *history, int number);
const Change *history_change(const History *history, ChangeKey key);
const Branch *history_branch(const History *history, const char *name);
/* How many of a list of Change in merge order had landed by then. Accepts NULL. */
guint changes_count_merged_by(const GPtrArray *changes, Timestamp moment);
/* Whether it landed within what was read, so that it can be wanted. */
bool history_covers(const History *history, const Change *change);

/* Of Change: the sources that close that issue. */
const GPtrArray *history_closers(const History *history, int issue);
Refusal history_refusal(const History *history, const Change *change, const Branch *branch);

bool commit_is_merge(const GraphCommit *commit);

/* Whether it is a later version in the same series of branches. */
bool branch_is_newer_line(const Branch *branch, const Branch *older);

ChangeKey change_key(const Change *change);
bool change_is_on_default(const Change *change);
/* Whether it reached the default branch or is meant to, and so is no backport itself. */
bool change_is_for_default(const History *history, const Change *change);
bool change_is_by_a_bot(const Change *change);
/* A version bump, or release notes. */
bool change_is_chore(const Change *change);
/* Of a dependency or a toolchain. */
bool change_is_update(const Change *change);
/* Whether it changes what the branch ships, or any file in its scope. Both hold while its patch is
 * not known whole. */
bool change_has_code_for(const Change *change, const Branch *branch);
bool change_is_in_scope(const Change *change, const Branch *branch);
/* No file of the program changes by more lines than a version takes. */
bool change_is_small_as_a_bump(const Change *change);
const BranchChange *change_on(const Change *change, const Branch *branch);
/* Where it first landed, or else what it is aimed at. NULL for a PR that nothing names. */
const BranchChange *change_at_home(const Change *change);
/* "#20", or "commit 1a2b3c4d5e". */
const char *change_name(Arena *arena, const Change *change);

/* Those that landed, in order; then the others as they were opened. Like strcmp. */
int branch_change_compare(const BranchChange *left, const BranchChange *right);
/* Whether both have landed, and in this order. */
bool branch_change_precedes(const BranchChange *earlier, const BranchChange *later);

/* Whether it names one commit of a change that has several, and not its merge or squash. */
bool named_is_one_commit(const Named *named);
/* Whether it says that `change` is a copy of what it names. */
bool named_is_claim(const Named *named);
/* Whether it says that it fixes a number which is no stored PR's. */
bool named_is_closed_issue(const Named *named);
