#include "analysis/history/graph.h"
#include "analysis/reverts/replay.h"

bool is_inherited_by_then(const History *history, const BranchChange *placed, const Change *source)
{
    const int position = branch_inherits_at(history, placed->branch, source);

    return position != NOT_INHERITED && (!placed->last || position <= placed->last->position);
}

static guint count_shared(const Patch *source, const Patch *change, Direction direction)
{
    return patch_overlap(source, change, direction).shared;
}

/* Whether the reverts so far remove half of what came of the source, or of its code. `link` is
 * NULL for an inherited source. Where the patches cannot tell, the words do: passing a reverted fix
 * as done is the worse error. */
static bool removes_half(const Replay *replay, const BranchChange *revert, const Change *source,
                         const Link *link, Extent said)
{
    const Patch *patch = source->patch;
    const Patch *brought =
        link && link->backport->change->patch ? link->backport->change->patch : patch;

    if (!patch || !revert->change->patch)
        return true;

    const Overlap arrived = patch_overlap(patch, brought, DIRECTION_SAME);
    g_autoptr(Coverage) coverage = coverage_new(patch);
    if (!coverage_add(coverage, revert->change->patch, DIRECTION_INVERSE))
        return said == EXTENT_WHOLE || arrived.shared == 0;
    if (link)
        pair_map_append(replay->undoings, link, NULL, revert);
    FOR_EACH (const BranchChange, earlier, pair_map_get(replay->undoings, link, NULL))
        if (!backport_fate(replay->reverts, earlier)->is_undone)
            coverage_add(coverage, earlier->change->patch, DIRECTION_INVERSE);

    const Overlap undone = coverage_overlap(coverage);
    return undone.shared * 2 >= arrived.shared ||
           (undone.shared_code > 0 && undone.shared_code * 2 >= arrived.shared_code);
}

static bool puts_back(const Replay *replay, const BranchChange *placed, const Change *source)
{
    const Link *link = links_find(replay->links, source, placed);
    const Patch *patch = source->patch, *own = placed->change->patch;

    if (link && link->restores)
        return true;
    return patch && patch->shows_lines && own &&
           count_shared(patch, own, DIRECTION_SAME) > count_shared(patch, own, DIRECTION_INVERSE);
}

/* #21 reverts a bad backport of #10 and picks #10 again, which leaves little in its patch. */
static bool picks_again(const Link *own)
{
    const Patch *patch = own->source->patch, *net = own->backport->change->patch;

    return own->evidence == EVIDENCE_TRAILER && patch && patch->shows_lines && net &&
           count_shared(patch, net, DIRECTION_INVERSE) * 2 < patch->n_lines;
}

void undo_own_link(const Replay *replay, const BranchChange *bundle, const Change *source)
{
    const Link *own = links_find(replay->links, source, bundle);

    if (own && !own->decision && !puts_back(replay, bundle, source))
        link_set_rule(replay->links, own, RULE_COUNT, NULL);
}

static void take_out(const Replay *replay, const BranchChange *revert, const Change *source)
{
    const Link *own = links_find(replay->links, source, revert);
    BackportFate *fate = replay_backport_fate(replay, revert);

    /* `Revert "Backport #10"` repeats the words of what it takes out. */
    if (own && !picks_again(own))
        undo_own_link(replay, revert, source);
    pair_map_put(replay->reverts->taken_out, source, revert->branch, revert->change);
    if (!array_has(fate->undid, source))
        arena_append(replay->arena, &fate->undid, source);
}

/* #10 is picked to 1.4.x and to 1.5.x, and 1.4.x is then merged into 1.5.x. Git makes one of the
 * two copies, so a later revert of either takes out both. */
static void undo_merged_copies(const Replay *replay, const BranchChange *revert, const Link *link)
{
    const BranchChange *undone = link->backport;

    if (link->match != MATCH_WHOLE || undone->last->merge == revert->last->merge)
        return;
    FOR_EACH (const Link, copy, links_on_branch(replay->links, link->source, revert->branch))
        if (copy->status == LINK_LANDED && copy->match == MATCH_WHOLE &&
            copy->backport->change->branch != undone->change->branch &&
            branch_change_precedes(copy->backport, revert))
            link_set_rule(replay->links, copy, RULE_REVERTED, revert->change);
}

void undo_link(const Replay *replay, const BranchChange *revert, const Link *link)
{
    /* Lines that came and went before the source was merged were never its backport. */
    const bool was_coincidence = link->evidence > EVIDENCE_DECLARED && !link->decision &&
                                 link->backport->at < link->source->merged_at;

    if (link->status == LINK_LIKELY || (link->status == LINK_LANDED && was_coincidence)) {
        link_set_rule(replay->links, link, RULE_COUNT, NULL);
    } else if (link->status == LINK_LANDED) {
        link_set_rule(replay->links, link, RULE_REVERTED, revert->change);
        undo_merged_copies(replay, revert, link);
        take_out(replay, revert, link->source);
    }
}

/* #21 reverted the backport of #10, and #22 reverts #21. Taking back a part of #21 puts back only
 * that part. */
static void restore(const Replay *replay, const BranchChange *placed, const BranchChange *revert)
{
    const Patch *own = placed->change->patch, *undone = revert->change->patch;

    FOR_EACH (const Change, source, backport_fate(replay->reverts, revert)->undid) {
        const Link *known = links_find(replay->links, source, placed);
        if ((known && known->decision) ||
            (source->patch && own && undone &&
             count_shared(source->patch, own, DIRECTION_SAME) * 2 <
                 count_shared(source->patch, undone, DIRECTION_INVERSE)))
            continue;

        Link *link = links_add(replay->links, (Pair){source, placed}, EVIDENCE_DECLARED);
        link->restores = revert->change;
        link_set_rule(replay->links, link, RULE_RESTORED, revert->change);
    }
}

/* How much of an earlier change a revert of it really takes out. */
static Extent true_extent(const Change *revert, const Change *earlier, Extent said)
{
    if (!revert->patch || !earlier->patch)
        return said;

    const Overlap inverse = patch_overlap(earlier->patch, revert->patch, DIRECTION_INVERSE);
    if (inverse.shared == 0)
        return said;
    return match_is_inverse(&inverse) || inverse.shared == inverse.source_lines ? EXTENT_WHOLE
                                                                                : EXTENT_PART;
}

void undo_change(const Replay *replay, const BranchChange *revert, const BranchChange *earlier,
                 Extent said)
{
    if (!earlier || !branch_change_precedes(earlier, revert))
        return;

    const Extent extent = true_extent(revert->change, earlier->change, said);
    replay_backport_fate(replay, revert)->is_revert = true;
    replay_backport_fate(replay, earlier)->is_undone |= extent == EXTENT_WHOLE;
    restore(replay, revert, earlier);
    /* #20 is made on 1.4.x, merged into 1.5.x, and reverted there alone. */
    if (extent == EXTENT_WHOLE && earlier->change->branch != earlier->branch &&
        revert->change->branch == revert->branch &&
        change_is_branchs_own(replay->links, earlier->change))
        take_out(replay, revert, earlier->change);

    g_autoptr(GPtrArray) links = array_copy(links_of_backport(replay->links, earlier));
    FOR_EACH (const Link, link, links)
        if (extent == EXTENT_WHOLE || removes_half(replay, revert, link->source, link, extent))
            undo_link(replay, revert, link);
}

void undo_source(const Replay *replay, const BranchChange *revert, const Change *source,
                 Extent said)
{
    replay_backport_fate(replay, revert)->is_revert = true;
    /* Of two backports of #10, the revert of one leaves the other, though its title names #10. */
    if (array_has(backport_fate(replay->reverts, revert)->undid, source) ||
        puts_back(replay, revert, source))
        return;
    if (is_inherited_by_then(replay->history, revert, source) &&
        removes_half(replay, revert, source, NULL, said))
        take_out(replay, revert, source);

    g_autoptr(GPtrArray) links = array_copy(links_on_branch(replay->links, source, revert->branch));
    FOR_EACH (const Link, link, links)
        if (branch_change_precedes(link->backport, revert) &&
            removes_half(replay, revert, source, link, said))
            undo_link(replay, revert, link);
}

void undo_merge(const Replay *replay, const BranchChange *revert, const BranchCommit *merge)
{
    const Branch *branch = revert->branch;

    for (int position = merge->position; position >= merge->first; position--) {
        const BranchCommit *placed = branch_commit_at(branch, position);

        if (placed->change && placed->change->last == placed)
            undo_change(replay, revert, placed->change, EXTENT_WHOLE);
    }
    if (!merge_extends_reach(merge))
        return;
    FOR_EACH (const Change, source, replay->history->sources) {
        const int position = branch_inherits_at(replay->history, branch, source);

        if (position >= merge->first && position <= merge->position)
            take_out(replay, revert, source);
    }
}
