/* model/landed_change.h: a change that a branch lacks, and that could be picked onto it. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "model/change.h"
#include "model/verdict.h"

/* Whatever holds it owns its strings. */
typedef struct {
    ChangeId id;
    int pr;          /* 0 for a commit that belongs to no PR */
    const char *sha; /* its last or only commit */
    const char *title;
    const char *url;
    const char *pick;   /* the arguments of `git cherry-pick`: "-m 1 HASH", or hashes in order */
    bool may_be_part;   /* `pick` is its last commit, as it is not known whether there were more */
    const char *origin; /* the branch where it landed */
    int64_t position;   /* its place there */
    bool is_reverted;   /* there */
    State state;        /* on the branch that lacks it; STATE_COUNT if it has no verdict */
} LandedChange;

static inline ChangeKey landed_change_key(const LandedChange *change)
{
    return (ChangeKey){change->pr, change->sha};
}
