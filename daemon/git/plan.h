/* git/plan.h: tries picks in order, in memory, and finds what the conflicting ones need. */
#pragma once
#include "git/clone.h"
#include "git/pick_result.h"
#include "model/landed_change.h"
#include "model/settings.h"

enum {
    PREREQUISITES_OF_A_POLL = 3, /* it searches for every conflict */
    MOST_PREREQUISITES = 20,     /* how deep a plan searches, however few it may add */
};

/* Why a step came out as it did, where its result does not say. */
typedef enum {
    CAUSE_NONE,
    CAUSE_REVERTED_BY,    /* empty: `other` takes it out again, so neither is picked */
    CAUSE_REVERTS,        /* empty: and this is that revert */
    CAUSE_LANDED_AGAIN,   /* empty: `other` is its second landing, and is picked in its place */
    CAUSE_CODE_IS_THERE,  /* conflict: the branch has its code already */
    CAUSE_NEEDS_TOO_MANY, /* conflict: `needs` earlier changes make it apply, which is too many */
    CAUSE_NOTHING_HELPS,  /* conflict: no MOST_PREREQUISITES earlier changes make it apply */
    CAUSE_GAVE_UP,        /* conflict: the search ended before it had tried them all */
} StepCause;

typedef struct {
    char *path;
    ConflictKind kind;
} PlanConflict;

typedef struct {
    size_t files, added, removed;
} PatchSize;

/* Borrows its changes from the request. */
typedef struct {
    const LandedChange *change;
    const LandedChange *needed_by; /* NULL unless it is a prerequisite */
    PickResult result;
    GPtrArray *commits;   /* of hashes. A clean step leaves out those that would be empty */
    char *arguments;      /* for `git cherry-pick`: those, with the option that a merge needs */
    GPtrArray *conflicts; /* of PlanConflict */
    PatchSize size;
    StepCause cause;
    unsigned needs;
    const LandedChange
        *other; /* as its cause says; after a vain search, what it seems to build on */
} PlanStep;

/* Borrows its members. The arrays are of LandedChange. */
typedef struct {
    const char *head;
    GStrv scope; /* the branch's; NULL for all files */
    const GPtrArray *wanted;
    const GPtrArray *absent; /* where prerequisites come from; it may hold the wanted ones too */
    unsigned most_prerequisites;
    void (*progressed)(const LandedChange *next, unsigned done, unsigned total); /* may be NULL */
} PlanRequest;

/* The `scope` of the branch's rule, or NULL. The caller owns the result. */
GStrv plan_copy_scope(const Policy *policy, const char *default_branch, const char *branch);

/* Whether the clone has each commit among these arguments of `git cherry-pick`. */
bool plan_has_commits(Clone *clone, const char *arguments);

/* What one conflicting change needs. */
typedef struct {
    const LandedChange *change;
    GPtrArray *needs; /* of LandedChange; NULL if none were found */
    char *basis;      /* what that rests on; NULL if there was no search, as the last one holds */
} Prerequisites;

/* Of Prerequisites: for each wanted change in turn, as if it were the only one, until about
 * `most_picks` have been made. `bases` gives a LandedChange the basis of its last search. The
 * caller owns the result. */
GPtrArray *plan_each_alone(Clone *clone, const PlanRequest *request, GHashTable *bases,
                           unsigned most_picks);

/* Of PlanStep. The caller owns the result. */
MUST_USE GPtrArray *plan_make(Clone *clone, const PlanRequest *request, GError **error);
