/* analysis/requests/collector.h: all that is asked and decided about each change on each branch. */
#pragma once
#include "analysis/security/fault.h"
#include "model/habit.h"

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
    GPtrArray *habits;
    GHashTable *learned_marks; /* the names of the marks that have one */
} Requests;

/* NULL if nothing is asked or decided. */
const Requested *requests_find(const Requests *requests, const Change *change,
                               const Branch *branch);
/* Whether it asks for the change, and does not merely offer it. */
bool request_wants(const BackportRequest *request);

/* The state of requests_collect(), for this folder only. */
typedef struct {
    Arena *arena;
    const History *history;
    const Reverts *reverts;
    const Presences *presences;
    const SecurityFixes *fixes;
    Requests *requests;
} Collector;

/* Made on first use. */
Requested *collector_entry(const Collector *collector, const Change *change, const Branch *branch);
/* Keeps the strongest request: one that wants before one that offers, then the first in the order
 * of WantedBy, and of that kind the earliest. Nothing is asked of a retired branch, and
 * little of one that takes only security fixes. */
void collector_ask(const Collector *collector, const Change *change, const Branch *branch,
                   BackportRequest request);
/* A revert cannot be applied where there is nothing to take out. */
bool reverts_only_absent(const Collector *collector, const Branch *branch, const Change *source);
