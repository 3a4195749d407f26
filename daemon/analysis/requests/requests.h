/* analysis/requests/requests.h: what each branch should have, and why; and what it need not. */
#pragma once
#include "analysis/presence/presence.h"

/* All that is asked and decided about one change on one branch. */
typedef struct {
    const Change *change;
    const Branch *branch;
    BackportRequest request; /* the strongest that is in force */
    BackportRequest past;    /* the last that was seen, by an earlier analysis */
    const char *skipped_by;  /* in words: the label or the rule that lets the branch do without */
    const DecisionFact *waiver; /* or deferral */
    bool is_decided;            /* a person has looked at it */
} Requested;

/* A deferral that a release has ended. */
typedef struct {
    const DecisionFact *deferral;
    const Release *release;
} Lapse;

typedef struct {
    GPtrArray *all; /* of Requested */
    PairMap *by_change;
    GPtrArray *loose; /* of LooseRequest */
    GPtrArray *lapses;
} Requests;

const Requests *requests_collect(Arena *arena, const History *history, const Reverts *reverts,
                                 const Presences *presences);

/* NULL if nothing is asked or decided. */
const Requested *requests_find(const Requests *requests, const Change *change,
                               const Branch *branch);
/* Whether it asks for the change, and does not merely offer it. */
bool request_wants(const BackportRequest *request);
