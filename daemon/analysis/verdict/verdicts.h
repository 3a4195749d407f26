/* analysis/verdict/verdicts.h: one state for each change on each branch that has a request, a
 * decision or a link. */
#pragma once
#include "analysis/requests/requests.h"
#include "analysis/verdict/parts.h"

typedef struct {
    const Change *change;
    const Branch *branch;
    const Requested *requested; /* never NULL */
    State state;                /* STATE_COUNT: it has no row */
    bool blocking;
    bool is_due; /* something wants it, and the default branch has not taken it out */

    const BranchChange *backport; /* what the row describes; may be NULL */
    Parts parts;                  /* its `link` is NULL where that is a merge, or there is none */
    GPtrArray *landed;            /* of Link: all that landed and are still in place */
    bool may_lack_commits;        /* if some stayed behind, it would block */
    GPtrArray *left_behind;       /* of PullCommitFact: commits of code that did not come */
    TrialAnswer trial;            /* TRIAL_ANSWER_COUNT if no pick was tried */
} Verdict;

typedef struct {
    GPtrArray *all; /* of Verdict */
} Verdicts;

const Verdicts *verdicts_decide(Arena *arena, const History *history, const Reverts *reverts,
                                const Requests *requests);

/* Whether someone may want to cherry-pick it. */
bool verdict_awaits_a_pick(const Verdict *verdict);
