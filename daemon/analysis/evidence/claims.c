/* Evidence from what a change says about itself. */
#include "analysis/evidence/collect.h"

static bool names_another_change(const BranchChange *placed, const Named *named)
{
    return named->change && named->change != placed->change && !named->change->is_merge;
}

static void add_claim(Arena *arena, Evidence *evidence, Pair pair, const Named *named)
{
    arena_append(arena, &evidence->claims,
                 ARENA_NEW(arena, ClaimEvidence, pair, named, pair.source != named->change));
}

/* #20 fixes 1.4.x. #30, on `main`, says "Forward-port of #20" or has its trailer. Each then carries
 * the other to its own branch. */
static void collect_forward_port(Arena *arena, const History *history, Evidence *evidence,
                                 const BranchChange *port, const Named *named)
{
    const Reference *reference = named->reference;
    const bool is_trailer =
        named->found_in && reference->sha && reference->kind == REFERENCE_BACKPORT;

    if ((reference->form != FORM_FORWARD_PORT && !is_trailer) ||
        !names_another_change(port, named) || change_is_for_default(history, named->change))
        return;
    add_claim(arena, evidence, (Pair){named->change, port}, named);
    if (!port->last)
        return;
    for (const BranchChange *first = named->change->on_branches; first; first = first->next)
        add_claim(arena, evidence, (Pair){port->change, first}, named);
}

void collect_claims(Arena *arena, const History *history, Evidence *evidence)
{
    FOR_EACH (const BranchChange, backport, history->backports)
        FOR_EACH (const Named, named, backport->change->names)
            if ((named_is_claim(named) || named->reference->form == FORM_FORWARD_PORT) &&
                names_another_change(backport, named))
                add_claim(arena, evidence, (Pair){named->change, backport}, named);

    FOR_EACH (const BranchChange, port, history->default_branch->changes)
        FOR_EACH (const Named, named, port->change->names)
            collect_forward_port(arena, history, evidence, port, named);
}
