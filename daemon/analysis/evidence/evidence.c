#include "analysis/evidence/collect.h"

static void collect_unseen(Arena *arena, const History *history, Evidence *evidence)
{
    FOR_EACH (const BranchChange, backport, history->backports) {
        const Change *change = backport->change;

        if (backport->last &&
            (change->patch_failed || (change->patch && change->patch->is_cut_off)))
            arena_append(arena, &evidence->unseen, backport);
    }
}

const Evidence *evidence_collect(Arena *arena, const History *history, const ChangeIndex *index)
{
    Evidence *evidence = arena_alloc(arena, sizeof *evidence);

    collect_claims(arena, history, evidence);
    collect_lines(arena, history, index, evidence);
    collect_titles(arena, history, index, evidence);
    collect_unseen(arena, history, evidence);
    return evidence;
}
