/* git/prerequisites.h: finds the fewest earlier changes that make a pick apply.
 * For this folder only. */
#pragma once
#include "git/pick.h"
#include "model/landed_change.h"

typedef struct Candidates Candidates;

/* `changes` is of LandedChange: what the branch lacks. Borrows its arguments. Their files are
 * read when a search first needs them. */
Candidates *candidates_new(Clone *clone, const GPtrArray *changes, GStrv scope);
void candidates_free(Candidates *candidates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Candidates, candidates_free)

/* For one that has been picked, or that has conflicted and so is of no use. */
void candidates_drop(Candidates *candidates, const LandedChange *change, bool has_conflicted);

/* How many the searches so far have made. */
unsigned candidates_count_picks(const Candidates *candidates);

/* `pick` is the conflict of `wanted`. Gives an array of LandedChange, in the order in which they
 * landed, which the caller owns; or NULL if no `most` of them will do. Then `*gave_up` says whether
 * some were left untried. */
GPtrArray *prerequisites_find(Candidates *candidates, const LandedChange *wanted, const Pick *pick,
                              unsigned most, bool *gave_up);
/* After that: the absent change that wrote most of what the first conflict is about; or NULL. */
const LandedChange *prerequisites_guess(Candidates *candidates, const LandedChange *wanted,
                                        const Pick *pick);
/* Or: all that the search rested on, which is the scope, the earlier candidates and the files
 * that it read. The caller owns the result. */
char *prerequisites_basis(const Candidates *candidates, const Tip *tip, const LandedChange *wanted);
/* Whether a search at `tip` would come out as the one with that `basis` did. Accepts NULL. */
bool prerequisites_still_hold(const Candidates *candidates, const Tip *tip,
                              const LandedChange *wanted, const char *basis);
