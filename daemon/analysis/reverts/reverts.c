#include "analysis/reverts/reverts.h"

#include "analysis/reverts/default_branch.h"
#include "analysis/reverts/release_branch.h"

const Reverts *reverts_replay(Arena *arena, const History *history, const ChangeIndex *index,
                              Links *links)
{
    Reverts *reverts = ARENA_NEW(arena, Reverts, links, pair_map_new(arena), pair_map_new(arena),
                                 pair_map_new(arena), pair_map_new(arena));
    const Replay replay = {arena, history, reverts, links, index, pair_map_new(arena)};

    replay_default_branch(&replay);
    /* A revert is picked from a newer line to an older one, as a fix is. */
    FOR_EACH (const Branch, branch, history->release_branches)
        replay_release_branch(&replay, branch);
    return reverts;
}
