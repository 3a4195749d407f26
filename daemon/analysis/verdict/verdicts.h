/* analysis/verdict/verdicts.h: one state for each change on each branch that has a request, a
 * decision or a link. */
#pragma once
#include "analysis/requests/requests.h"

typedef struct {
    const Change *change;
    const Branch *branch;
    const Requested *requested; /* never NULL */
    State state;                /* STATE_COUNT: it has no row */
    bool blocking;
    bool is_due; /* something wants it, and the default branch has not taken it out */
    const SecurityFix *security_fix; /* may be NULL */

    Presence presence;
    const Link *link;             /* what the row describes; may be NULL */
    const BranchChange *backport; /* that link's, or a merge; may be NULL */
} Verdict;

typedef struct {
    GPtrArray *all; /* of Verdict */
} Verdicts;

const Verdicts *verdicts_decide(Arena *arena, const History *history, const Reverts *reverts,
                                const Presences *presences, const SecurityFixes *fixes,
                                const Requests *requests);

/* Whether someone may want to cherry-pick it. */
bool verdict_awaits_a_pick(const Verdict *verdict);
