/* analysis/presence/tally.h: follows each of a source's lines of code through a branch's patches:
 * did it come, and has it stayed? It counts, and draws no conclusion. */
#pragma once
#include "analysis/presence/timeline.h"

/* How far a step's own lines may stand for those of the source that it lacks. */
typedef enum {
    REACH_HUNK,  /* where they are in the same place */
    REACH_FILE,  /* it names the source: also in a hunk of the same file that is nothing else's */
    REACH_PATCH, /* and carries no other: if no line came, anywhere */
} Reach;

/* What brought the source to the branch. For its own commit, that has the source's patch. */
typedef struct {
    const Step *step;
    Reach reach;
} Arrival;

typedef struct {
    const Fingerprint *file; /* of the source */
    guint index;
} LackingLine;

/* Counts of a source's changed lines. */
typedef struct {
    const Patch *patch; /* whose lines they are; NULL if nothing was compared */

    guint code;     /* but for those that change what this branch does not have */
    guint came;     /* as they are, by any change, if only for a time */
    guint stood_in; /* did not, and other lines came in their place */
    guint obsolete; /* did not either, and the source's own branch has dropped them since */

    guint replaced;         /* have other lines in their place now */
    guint lost;             /* came or were stood in for, and were taken out on this branch alone */
    GPtrArray *removers;    /* of Step: those that took one out */
    const Step *removed_by; /* the last of them */
    const BranchCommit *unread_merge; /* whose patch may show that its own branch did so too */

    GPtrArray *lacking;    /* of LackingLine: what is lost, or never came in any form */
    GPtrArray *left_out;   /* of char: the files with such a line that no arrival touches */
    GPtrArray *adapted_in; /* of char: those with a replaced line */
} Tally;

typedef struct {
    Arena *arena;
    const History *history;
    const Reverts *reverts;
    Timeline *timeline;
} TallyInputs;

/* The source's patch must be known. `arrivals` is of Arrival. */
Tally tally_lines(const TallyInputs *in, const Change *source, const Branch *branch,
                  const GPtrArray *arrivals);
/* What added that file of the source, if the branch never had the file; else NULL. */
const Change *tally_find_lacked_adder(const TallyInputs *in, const Change *source,
                                      const Branch *branch, const char *path);
