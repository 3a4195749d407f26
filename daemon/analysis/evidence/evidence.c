#include "analysis/evidence/collect.h"

static void add_patch(Arena *arena, GPtrArray **patches, const Change *change)
{
    if (change->patch)
        arena_append(arena, patches,
                     ARENA_NEW(arena, IndexedPatch, change->patch, change->branch, change));
}

static void index_patches(Arena *arena, const History *history, Evidence *evidence)
{
    GPtrArray *patches = NULL;

    FOR_EACH (const Change, source, history->sources)
        add_patch(arena, &patches, source);
    FOR_EACH (const BranchChange, backport, history->backports) {
        const Change *change = backport->change;

        if (backport->state != CHANGE_ABANDONED && backport == change_at_home(change))
            add_patch(arena, &patches, change);
        if (backport->last &&
            (change->patch_failed || (change->patch && change->patch->is_cut_off)))
            arena_append(arena, &evidence->unseen, backport);
    }
    evidence->index = patch_index_new(arena, patches, BOILERPLATE_CHANGES);
}

const Evidence *evidence_collect(Arena *arena, const History *history)
{
    Evidence *evidence = arena_alloc(arena, sizeof *evidence);

    index_patches(arena, history, evidence);
    collect_claims(arena, history, evidence);
    collect_lines(arena, history, evidence);
    collect_titles(arena, history, evidence);
    return evidence;
}
