#include "analysis/reverts/fates.h"

#include "analysis/history/graph.h"

static void *get_or_make(const Replay *replay, PairMap *map, const void *key, size_t size)
{
    void *value = pair_map_get(map, key, NULL);

    if (!value)
        pair_map_put(map, key, NULL, value = arena_alloc(replay->arena, size));
    return value;
}

SourceFate *replay_source_fate(const Replay *replay, const Change *source)
{
    return get_or_make(replay, replay->reverts->source_fates, source, sizeof(SourceFate));
}

BackportFate *replay_backport_fate(const Replay *replay, const BranchChange *backport)
{
    return get_or_make(replay, replay->reverts->backport_fates, backport, sizeof(BackportFate));
}

const SourceFate *source_fate(const Reverts *reverts, const Change *source)
{
    static const SourceFate untouched;
    const SourceFate *fate = pair_map_get(reverts->source_fates, source, NULL);

    return fate ? fate : &untouched;
}

const BackportFate *backport_fate(const Reverts *reverts, const BranchChange *backport)
{
    static const BackportFate untouched;
    const BackportFate *fate = pair_map_get(reverts->backport_fates, backport, NULL);

    return fate ? fate : &untouched;
}

const Change *reverts_taken_out_by(const Reverts *reverts, const Change *source,
                                   const Branch *branch)
{
    return pair_map_get(reverts->taken_out, source, branch);
}

const Change *reverts_open_for(const Reverts *reverts, const Change *source, const Branch *branch)
{
    return pair_map_get(reverts->open_reverts, source, branch);
}

ChangeRole backport_role(const Reverts *reverts, const BranchChange *placed)
{
    if (placed->change->is_merge)
        return ROLE_MERGE;
    if (backport_is_explained(reverts->links, placed))
        return ROLE_BACKPORT;
    if (backport_fate(reverts, placed)->is_revert)
        return ROLE_REVERT;
    return change_is_chore(placed->change) ? ROLE_CHORE : ROLE_OWN;
}

bool source_precedes(const Change *earlier, const Change *later)
{
    const BranchCommit *first = commit_on(earlier->commit, earlier->branch);
    const BranchCommit *second = commit_on(later->commit, earlier->branch);

    return first && second ? first->position < second->position
                           : earlier->merged_at <= later->merged_at;
}

bool change_names(const Change *change, const Change *other)
{
    FOR_EACH (const Named, named, change->names)
        if (named->change == other)
            return true;
    return false;
}
