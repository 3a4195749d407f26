#include "analysis/requests/collector.h"

const Requested *requests_find(const Requests *requests, const Change *change, const Branch *branch)
{
    return pair_map_get(requests->by_change, change, branch);
}

bool request_wants(const BackportRequest *request)
{
    return request->by != WANTED_BY_COUNT && !request->is_candidate;
}

Requested *collector_entry(const Collector *collector, const Change *change, const Branch *branch)
{
    Requests *requests = collector->requests;
    Requested *entry = pair_map_get(requests->by_change, change, branch);

    if (entry)
        return entry;
    entry = ARENA_NEW(collector->arena, Requested, .change = change, .branch = branch,
                      .request.by = WANTED_BY_COUNT, .past.by = WANTED_BY_COUNT);
    pair_map_put(requests->by_change, change, branch, entry);
    arena_append(collector->arena, &requests->all, entry);
    return entry;
}

static bool is_stronger(const BackportRequest *request, const BackportRequest *other)
{
    if (other->by != WANTED_BY_COUNT && request->is_candidate != other->is_candidate)
        return other->is_candidate;
    return request->by == other->by ? request->at < other->at : request->by < other->by;
}

static bool is_barred(const Branch *branch, WantedBy by)
{
    return branch->status != BRANCH_ACTIVE ||
           (branch->rule->only_security && by > WANTED_BY_ISSUE && by != WANTED_BY_SECURITY &&
            by != WANTED_BY_FOLLOWUP && by != WANTED_BY_REVERT && by != WANTED_BY_DROPPED);
}

void collector_ask(const Collector *collector, const Change *change, const Branch *branch,
                   BackportRequest request)
{
    if (is_barred(branch, request.by))
        return;

    Requested *entry = collector_entry(collector, change, branch);
    request.at = MAX(request.at, change->merged_at);
    if (is_stronger(&request, &entry->request))
        entry->request = request;
}

bool reverts_only_absent(const Collector *collector, const Branch *branch, const Change *source)
{
    const GPtrArray *targets = source_fate(collector->reverts, source)->reverts;

    FOR_EACH (const Change, target, targets) {
        const State state = presence_of(collector->presences, target, branch).state;

        if (state != STATE_MISSING && state != STATE_REVERTED)
            return false;
    }
    return targets != NULL;
}
