/* analysis/presence/tally.h: follows each of a source's lines of code through a branch's patches: did
 * it come, and has it stayed? It counts, and draws no conclusion. */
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

/* A line that is lacking. */
typedef struct {
    const Fingerprint *file; /* of the source */
    guint index;
} Lack;

/* Counts of changed lines. Each line of `code` is in one of the next four. */
typedef struct {
    guint code;     /* but for those in a file, or of a text, that this branch never had */
    guint held;     /* it came, by any change, and was not taken out again */
    guint replaced; /* other lines were written in its place */
    guint obsolete; /* the source's own branch has dropped it too */
    guint lacking;

    guint came;     /* at one time, as it is */
    guint stood_in; /* other lines came in its place */
    guint lost;     /* of those two, what is lacking now */
    const Step *removed_by; /* the last that took out a line which is lacking */

    GPtrArray *lacks;       /* of Lack, by file */
    GPtrArray *left_out;   /* of char: the files with a lack that no arrival touches */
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
                  const GArray *arrivals);
