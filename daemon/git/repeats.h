/* git/repeats.h: among the changes of a plan, those that a later one undoes or lands again.
 * For this folder only. */
#pragma once
#include "git/pick.h"
#include "git/plan.h"

typedef struct {
    const LandedChange *other; /* NULL for a change that is to be picked */
    StepCause cause;
} Repeat;

/* One for each LandedChange of `changes`. The caller owns the result. */
Repeat *repeats_find(Clone *clone, const Tip *tip, const GPtrArray *changes);
