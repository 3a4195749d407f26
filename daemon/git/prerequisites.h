/* git/prerequisites.h: finds the fewest earlier changes that make a pick apply.
 * For this folder only. */
#pragma once
#include "git/pick.h"
#include "model/landed_change.h"

typedef struct Candidates Candidates;

/* `changes` is of LandedChange: what the branch lacks. Borrows it and the clone. Their files are
 * read when a search first needs them. */
Candidates *candidates_new(Clone *clone, const GPtrArray *changes);
void candidates_free(Candidates *candidates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidates, candidates_free)

/* For one that has been picked, or cannot be. */
void candidates_drop(Candidates *candidates, const LandedChange *change);

/* Of LandedChange, in the order in which they landed; NULL if no `most` of them will do. Then
 * `*gave_up` says whether some were left untried. The caller owns the array. */
GPtrArray *prerequisites_find(Candidates *candidates, const Tip *tip, const LandedChange *wanted,
                              unsigned most, bool *gave_up);
