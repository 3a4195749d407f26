#include "analysis/evidence/collect.h"

static void index_backports(Arena *arena, const History *history, Evidence *evidence)
{
    GPtrArray *patches = NULL;

    FOR_EACH (const BranchChange, backport, history->backports) {
        const Patch *patch = backport->change->patch;

        if (patch && backport->state != CHANGE_ABANDONED) {
            arena_append(arena, &evidence->indexed, backport);
            arena_append(arena, &patches, patch);
        }
        if (backport->last && (backport->change->patch_failed || (patch && patch->is_cut_off)))
            arena_append(arena, &evidence->unseen, backport);
    }
    evidence->index = patch_index_new(arena, patches,
                                      COMMON_LINE_PATCHES +
                                          COMMON_LINE_PATCHES_PER_BRANCH * history->branches->len);
}

const Evidence *evidence_collect(Arena *arena, const History *history)
{
    Evidence *evidence = arena_alloc(arena, sizeof *evidence);

    index_backports(arena, history, evidence);
    collect_claims(arena, history, evidence);
    collect_lines(arena, history, evidence);
    collect_titles(arena, history, evidence);
    return evidence;
}
