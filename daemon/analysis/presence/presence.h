/* analysis/presence/presence.h: what each branch has of each change. Links say who carries whom;
 * this stage says whether the code is there now, and nothing else does. */
#pragma once
#include "analysis/presence/tally.h"

typedef struct {
    const Change *source;
    const Branch *branch;
    State state;      /* done, inherited, reverted, likely or missing */
    LinkRule rule;    /* the doubt that gave the state; else RULE_COUNT */
    bool had_arrived; /* it was on the branch, and was reverted there */
    bool is_by_tree;  /* only the mirror shows that it is there */

    const Link *link;          /* the backport that best describes it; may be NULL */
    GPtrArray *carriers;       /* of Link: those that landed and were not reverted, in order */
    const BranchCommit *merge; /* that brought the source's own commit; may be NULL */
    const Change *removed_by;  /* the last that took out all or some of it; may be NULL */
    TrialAnswer trial;         /* TRIAL_ANSWER_COUNT if no pick was tried */

    Tally lines; /* all 0 unless it was compared */
    Fidelity fidelity;
    bool is_partial;      /* by its lines or by its words */
    bool was_released_so; /* it was merged up, and what that left out is left out of a release */
    bool is_excused;      /* what it lacks was spoken of, or vouched for */
    bool is_accepted;     /* or else released */
} Presence;

typedef struct Presences Presences;

/* Gives each link that its lines belie the rule that says so. */
const Presences *presences_find(Arena *arena, const History *history, const Reverts *reverts);

/* Of Presence: each that has a link, or that the branch descends from and may not have whole. */
const GPtrArray *presences_all(const Presences *presences);
/* Of any change on any other branch. */
Presence presence_of(const Presences *presences, const Change *source, const Branch *branch);
/* What that link brings, or would: for one that has landed, together with the others. */
Presence presence_by_link(const Presences *presences, const Link *link);

/* The state alone. It leaves out what only a trial pick found, since that follows a request. */
State presence_state(const Presences *presences, const Change *source, const Branch *branch);
bool branch_has_change(const Presences *presences, const Branch *branch, const Change *source);
/* The change that added one of the source's files, if the branch is known never to have had it. */
const Change *branch_lacks_file(const Presences *presences, const Branch *branch,
                                const Change *source, const char *path);
/* It came with no line in common. */
bool presence_is_rewritten(const Presence *presence);
/* Most of its code did not come as it is. */
bool presence_is_mostly_unlike(const Presence *presence);
