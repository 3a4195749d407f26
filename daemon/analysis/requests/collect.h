/* analysis/requests/collect.h: the parts of requests_collect(). For this folder only. */
#pragma once
#include "analysis/requests/requests.h"

typedef struct {
    Arena *arena;
    const History *history;
    const Reverts *reverts;
    const Presences *presences;
    Requests *requests;
} Collector;

/* Keeps the strongest request: one that wants before one that offers, then the first in the order
 * of WantedBy, and of that kind the earliest. Nothing is asked of a retired branch. */
void collector_ask(const Collector *collector, const Change *change, const Branch *branch,
                   BackportRequest request);

void collect_inferences(const Collector *collector);
void collect_forward_requests(const Collector *collector);
/* Sets `skipped_by` from the branches' rules. It runs last. */
void collect_skips(const Collector *collector);
