#include "analysis/undo.h"

#include "analysis/changes.h"
#include "analysis/graph.h"

bool is_inherited_by_then(const Inquiry *inquiry, const Change *change, const Pr *source)
{
    const int position = graph_inherited_at(inquiry, change->branch, source);

    return position != NOT_INHERITED && (!change->last || position <= change->last->position);
}

/* Whether the reverts so far remove half of what came of the source, or of its code. `link` is
 * NULL for an inherited source. Where the patches cannot tell, the words do: passing a reverted fix
 * as done is the worse error. */
static bool removes_half(Inquiry *inquiry, const Change *revert, const Pr *source, Link *link,
                         Extent said)
{
    const Patch *patch = pr_patch(inquiry, source, IF_KNOWN);
    const Patch *brought = link && link->change->patch ? link->change->patch : patch;

    if (!patch || !revert->patch)
        return true;

    const Overlap arrived = patch_overlap(patch, brought, DIRECTION_SAME);
    g_autoptr(Coverage) coverage = coverage_new(patch);
    if (!coverage_add(coverage, revert->patch, DIRECTION_INVERSE))
        return said == EXTENT_WHOLE || arrived.shared == 0;
    if (link && !array_has(link->undoings, revert))
        inquiry_append(inquiry, &link->undoings, revert);
    FOR_EACH (const Change, earlier, link ? link->undoings : NULL)
        if (!earlier->is_undone)
            coverage_add(coverage, earlier->patch, DIRECTION_INVERSE);

    const Overlap undone = coverage_overlap(coverage);
    return undone.shared * 2 >= arrived.shared ||
           (undone.shared_code > 0 && undone.shared_code * 2 >= arrived.shared_code);
}

static bool puts_back(Inquiry *inquiry, const Change *change, const Pr *source)
{
    const Link *link = change_link_to(change, source);
    const Patch *patch = pr_patch(inquiry, source, IF_KNOWN);

    if (link && link->restores)
        return true;
    return patch && patch->shows_lines && change->patch &&
           patch_overlap(patch, change->patch, DIRECTION_SAME).shared >
               patch_overlap(patch, change->patch, DIRECTION_INVERSE).shared;
}

/* One PR may revert a bad backport and pick the source again, which leaves little in its patch. */
static bool picks_again(Inquiry *inquiry, const Link *own)
{
    const Patch *patch = pr_patch(inquiry, own->source, IF_KNOWN), *net = own->change->patch;

    return own->evidence == EVIDENCE_TRAILER && patch && patch->shows_lines && net &&
           patch_overlap(patch, net, DIRECTION_INVERSE).shared * 2 < patch->n_lines;
}

static void take_out(Inquiry *inquiry, Change *revert, Pr *source)
{
    Link *own = change_link_to(revert, source);

    /* A revert often repeats the words of what it takes out. */
    if (own && !own->decision && !puts_back(inquiry, revert, source) && !picks_again(inquiry, own))
        link_remove(own);
    inquiry_standing(inquiry, source, revert->branch)->reverted_by = revert;
    if (!array_has(revert->undid, source))
        inquiry_append(inquiry, &revert->undid, source);
}

void undo_link(Inquiry *inquiry, Change *revert, Link *link)
{
    /* Lines that came and went before the source was merged were never its backport. */
    const bool was_coincidence = link->evidence > EVIDENCE_DECLARED && !link->decision &&
                                 link->change->at < link->source->merged_at;

    if (link->status == LINK_LIKELY || (link->status == LINK_LANDED && was_coincidence)) {
        link_remove(link);
    } else if (link->status == LINK_LANDED) {
        link->status = LINK_REVERTED;
        link->reverted_by = revert;
        take_out(inquiry, revert, link->source);
    }
}

static void restore(Inquiry *inquiry, Change *change, const Change *revert)
{
    FOR_EACH (Pr, source, revert->undid) {
        const Patch *patch = pr_patch(inquiry, source, IF_KNOWN);
        const Link *known = change_link_to(change, source);
        if (known && known->decision)
            continue;
        /* Taking back part of a revert puts back only that part. */
        if (patch && change->patch && revert->patch &&
            patch_overlap(patch, change->patch, DIRECTION_SAME).shared * 2 <
                patch_overlap(patch, revert->patch, DIRECTION_INVERSE).shared)
            continue;

        Link *link = link_add(inquiry, change, source, EVIDENCE_DECLARED);
        link->status = LINK_LANDED;
        link->restores = revert;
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

void undo_change(Inquiry *inquiry, Change *revert, Change *earlier, Extent said)
{
    if (!earlier || !earlier->last || earlier->last->position >= revert->last->position)
        return;

    const Extent extent = true_extent(revert, earlier, said);
    revert->is_revert = true;
    earlier->is_undone |= extent == EXTENT_WHOLE;
    restore(inquiry, revert, earlier);
    for (guint i = array_length(earlier->links); i > 0; i--) {
        Link *link = array_at(earlier->links, i - 1);

        if (extent == EXTENT_WHOLE || removes_half(inquiry, revert, link->source, link, extent))
            undo_link(inquiry, revert, link);
    }
}

void undo_source(Inquiry *inquiry, Change *revert, Pr *source, Extent said)
{
    const Standing *standing = pr_standing(source, revert->branch);
    const bool is_inherited = is_inherited_by_then(inquiry, revert, source);

    revert->is_revert = true;
    if (is_inherited && standing)
        pr_patch(inquiry, source, OR_FETCH);
    if (puts_back(inquiry, revert, source))
        return;
    if (is_inherited && removes_half(inquiry, revert, source, NULL, said))
        take_out(inquiry, revert, source);

    g_autoptr(GPtrArray) links =
        standing && standing->links ? g_ptr_array_copy(standing->links, NULL, NULL) : NULL;
    FOR_EACH (Link, link, links)
        if (link->change->last && link->change->last->position < revert->last->position &&
            removes_half(inquiry, revert, source, link, said))
            undo_link(inquiry, revert, link);
}

void undo_merge(Inquiry *inquiry, Change *revert, const Arrival *merge)
{
    const Branch *branch = revert->branch;
    const Arrival *before = array_at(branch->arrivals, (guint)merge->first - 2);

    for (int position = merge->position; position >= merge->first; position--) {
        const Arrival *arrival = array_at(branch->arrivals, (guint)position - 1);

        if (arrival->change && arrival->change->last == arrival)
            undo_change(inquiry, revert, arrival->change, EXTENT_WHOLE);
    }
    if (merge->reach == (before ? before->reach : branch->cut_step))
        return;
    FOR_EACH (Pr, source, inquiry->sources) {
        const int position = graph_inherited_at(inquiry, branch, source);

        if (position >= merge->first && position <= merge->position)
            take_out(inquiry, revert, source);
    }
}

void undo_own_link(Inquiry *inquiry, Change *change, Pr *source)
{
    Link *own = change_link_to(change, source);

    if (own && !own->decision && !puts_back(inquiry, change, source))
        link_remove(own);
}
