#include "analysis/verdict/verdicts.h"

#include "analysis/history/graph.h"
#include "analysis/security/fault.h"

/* An open PR that merges `lower` as it was at or after the change. */
static const BranchChange *find_open_merge(const Verdict *verdict)
{
    const Branch *lower = verdict->requested->request.merge_from;
    const GPtrArray *changes = verdict->branch->changes;

    for (guint i = array_length(changes); lower && i > 0; i--) {
        const BranchChange *open = array_at(changes, i - 1);
        if (open->last)
            break;

        const BranchCommit *head = commit_on(open->change->head, lower);
        if (open->state == CHANGE_OPEN && open->change->is_merge && head &&
            branch_inherits_at(lower, verdict->change) <= head->position &&
            (verdict->change->branch != lower ||
             commit_on(verdict->change->commit, lower) == NULL ||
             commit_on(verdict->change->commit, lower)->position <= head->position))
            return open;
    }
    return NULL;
}

/* What is there needs no request. For what is not, the first of these that holds. */
static State state_of(const FixInputs *in, const Verdict *verdict)
{
    const Presence *presence = &verdict->presence;
    const Requested *asked = verdict->requested;
    const bool was_asked =
        asked->request.by != WANTED_BY_COUNT || asked->past.by != WANTED_BY_COUNT;
    const bool is_open =
        links_first(in->reverts->links, verdict->change, verdict->branch, LINK_OPEN);

    if (verdict->change->branch == verdict->branch)
        return STATE_COUNT;
    if (presence->state == STATE_DONE)
        return STATE_DONE;
    if (!was_asked && !presence->had_arrived && !is_open && !asked->waiver)
        return STATE_COUNT;
    if (presence->state == STATE_INHERITED)
        return STATE_INHERITED;
    if (asked->waiver || asked->skipped_by)
        return STATE_WAIVED;
    if (is_open || (!presence->merge && find_open_merge(verdict)))
        return STATE_PENDING;
    if (source_fate(in->reverts, verdict->change)->reverted_by)
        return asked->request.is_candidate && !presence->had_arrived ? STATE_COUNT
                                                                     : STATE_WITHDRAWN;
    if (presence->state == STATE_REVERTED || request_wants(&asked->request))
        return presence->state;
    return request_wants(&asked->past) ? STATE_WITHDRAWN : STATE_CANDIDATE;
}

static bool blocks(const Verdict *verdict)
{
    const Presence *presence = &verdict->presence;

    switch (verdict->state) {
    case STATE_DONE:
    case STATE_INHERITED:
        return verdict->is_due && presence->fidelity == FIDELITY_INCOMPLETE &&
               !(verdict->security_fix ? presence->is_excused : presence->is_accepted) &&
               !verdict->requested->waiver && !verdict->requested->skipped_by;
    case STATE_REVERTED:
        return verdict->is_due;
    default:
        return verdict->state == STATE_PENDING || verdict->state == STATE_LIKELY ||
               verdict->state == STATE_MISSING;
    }
}

bool verdict_awaits_a_pick(const Verdict *verdict)
{
    const State state = verdict->state;

    return verdict->branch->status == BRANCH_ACTIVE && !verdict->requested->request.merge_from &&
           (state == STATE_MISSING || state == STATE_LIKELY || state == STATE_CANDIDATE ||
            (state == STATE_REVERTED && verdict->is_due));
}

static void describe_backport(const FixInputs *in, Verdict *verdict)
{
    const State state = verdict->state;
    const BranchCommit *merge = verdict->presence.merge;

    if (state == STATE_PENDING)
        verdict->link = links_last(in->reverts->links, verdict->change, verdict->branch, LINK_OPEN);
    else if (state == verdict->presence.state)
        verdict->link = verdict->presence.link;
    if (verdict->link)
        verdict->backport = verdict->link->backport;
    else if (state == STATE_PENDING)
        verdict->backport = find_open_merge(verdict);
    else if (state == STATE_LIKELY && merge)
        verdict->backport = merge->change;
}

static const Verdict *decide(const FixInputs *in, const Requested *requested)
{
    const Change *change = requested->change;
    Verdict *verdict =
        ARENA_NEW(in->arena, Verdict, .change = change, .branch = requested->branch,
                  .requested = requested, .security_fix = security_fix_of(in->fixes, change),
                  .presence = presence_of(in->presences, change, requested->branch),
                  .is_due = request_wants(&requested->request) &&
                            !source_fate(in->reverts, change)->reverted_by);

    verdict->state = state_of(in, verdict);
    verdict->blocking = verdict->branch->status == BRANCH_ACTIVE && blocks(verdict);
    describe_backport(in, verdict);
    return verdict;
}

const Verdicts *verdicts_decide(Arena *arena, const History *history, const Reverts *reverts,
                                const Presences *presences, const SecurityFixes *fixes,
                                const Requests *requests)
{
    const FixInputs in = {arena, history, reverts, presences, fixes};
    Verdicts *verdicts = arena_alloc(arena, sizeof *verdicts);

    FOR_EACH (const Requested, requested, requests->all)
        arena_append(arena, &verdicts->all, decide(&in, requested));
    FOR_EACH (const Presence, presence, presences_all(presences))
        if (!requests_find(requests, presence->source, presence->branch) &&
            (presence->had_arrived ||
             array_length(links_on_branch(reverts->links, presence->source, presence->branch))))
            arena_append(
                arena, &verdicts->all,
                decide(&in, ARENA_NEW(arena, Requested, .change = presence->source,
                                      .branch = presence->branch, .request.by = WANTED_BY_COUNT,
                                      .past.by = WANTED_BY_COUNT)));
    return verdicts;
}
