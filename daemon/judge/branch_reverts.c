#include "judge/branch_reverts.h"

#include <string.h>

#include "judge/changes.h"
#include "judge/graph.h"
#include "judge/targets.h"
#include "judge/titles.h"
#include "link/patch_index.h"
#include "link/subject.h"

typedef enum {
    EXTENT_WHOLE, /* the words name all of it */
    EXTENT_PART,  /* they name one of its commits, or say "partly" */
} Extent;

/* The branch's changes so far. */
typedef struct {
    PatchIndex *index;
    GHashTable *by_patch;
    GHashTable *by_key;
} Past;

static bool is_inherited_by_then(const Inquiry *inquiry, const Change *change, const Pr *source)
{
    const int position = graph_inherited_at(inquiry, change->branch, source);

    return position != NOT_INHERITED && (!change->last || position <= change->last->position);
}

/* Whether `revert` removes at least half of what `carrier` brought of the source. Where the patches
 * cannot tell, the words do: passing a reverted fix as done is the worse error. */
static bool undoes_source(Inquiry *inquiry, const Change *revert, const Pr *source,
                          const Patch *carrier, Extent extent)
{
    const Patch *patch = pr_patch(inquiry, source, IF_KNOWN);

    if (!patch || !revert->patch)
        return true;

    const Overlap inverse = patch_overlap(patch, revert->patch, DIRECTION_INVERSE);
    const guint arrived =
        carrier ? patch_overlap(patch, carrier, DIRECTION_SAME).shared : inverse.source_lines;
    if (inverse.shared == 0)
        return extent == EXTENT_WHOLE || arrived == 0;
    return inverse.shared * 2 >= arrived;
}

static void take_out(Inquiry *inquiry, Change *revert, Pr *source)
{
    Link *own = change_link_to(revert, source);

    /* `Revert "Fix (#10)"` bears the number of what it takes out. */
    if (own && own->evidence != EVIDENCE_MANUAL)
        link_remove(own);
    inquiry_standing(inquiry, source, revert->branch)->reverted_by = revert;
    if (!array_has(revert->undid, source))
        inquiry_append(inquiry, &revert->undid, source);
}

static void revert_link(Inquiry *inquiry, Change *revert, Link *link)
{
    if (link->status == LINK_LIKELY) {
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

static void revert_change(Inquiry *inquiry, Change *revert, const Change *earlier, Extent said)
{
    if (!earlier || !earlier->last || earlier->last->position >= revert->last->position)
        return;

    const Extent extent = true_extent(revert, earlier, said);
    revert->is_accounted = true;
    restore(inquiry, revert, earlier);
    for (guint i = array_length(earlier->links); i > 0; i--) {
        Link *link = array_at(earlier->links, i - 1);

        if (extent == EXTENT_WHOLE ||
            undoes_source(inquiry, revert, link->source, earlier->patch, extent))
            revert_link(inquiry, revert, link);
    }
}

static bool puts_back(Inquiry *inquiry, const Change *change, const Pr *source)
{
    const Link *link = change_link_to(change, source);
    const Patch *patch = pr_patch(inquiry, source, IF_KNOWN);

    if (link && link->restores)
        return true;
    return patch && change->patch &&
           patch_overlap(patch, change->patch, DIRECTION_SAME).shared >
               patch_overlap(patch, change->patch, DIRECTION_INVERSE).shared;
}

static void revert_source(Inquiry *inquiry, Change *revert, Pr *source, Extent extent)
{
    const Standing *standing = pr_standing(source, revert->branch);
    const bool is_inherited = is_inherited_by_then(inquiry, revert, source);

    revert->is_accounted = true;
    if (is_inherited && standing)
        pr_patch(inquiry, source, OR_FETCH);
    if (puts_back(inquiry, revert, source))
        return;
    if (is_inherited && undoes_source(inquiry, revert, source, NULL, extent))
        take_out(inquiry, revert, source);

    g_autoptr(GPtrArray) links =
        standing && standing->links ? g_ptr_array_copy(standing->links, NULL, NULL) : NULL;
    FOR_EACH (Link, link, links)
        if (link->change->last && link->change->last->position < revert->last->position &&
            undoes_source(inquiry, revert, source, link->change->patch, extent))
            revert_link(inquiry, revert, link);
}

/* Reverting a merge takes out all that it brought, from the trunk too. */
static void revert_merge(Inquiry *inquiry, Change *revert, const Arrival *merge)
{
    const Branch *branch = revert->branch;
    const Arrival *before = array_at(branch->arrivals, (guint)merge->first - 2);

    for (int position = merge->position; position >= merge->first; position--) {
        const Arrival *arrival = array_at(branch->arrivals, (guint)position - 1);

        if (arrival->change && arrival->change->last == arrival)
            revert_change(inquiry, revert, arrival->change, EXTENT_WHOLE);
    }
    if (merge->reach == (before ? before->reach : branch->cut_step))
        return;
    FOR_EACH (Pr, source, inquiry->sources) {
        const int position = graph_inherited_at(inquiry, branch, source);

        if (position >= merge->first && position <= merge->position)
            take_out(inquiry, revert, source);
    }
}

static void revert_named_change(Inquiry *inquiry, Change *revert, const Reference *reference,
                                const char *sha)
{
    (void)sha;
    if (reference->kind != REFERENCE_REVERT)
        return;

    const Target target = target_of(inquiry, reference, IF_KNOWN);
    const Change *named = target.pull ? change_on_branch(target.pull, revert->branch) : NULL;
    const Arrival *arrival = target.sha ? node_arrival(target.node, revert->branch) : NULL;
    const bool is_one_commit = arrival && arrival->change && arrival->change->arrivals->len > 1;

    if (!arrival && named)
        arrival = named->last;
    if (!arrival || arrival->position >= revert->last->position)
        return;
    if (node_is_merge(arrival->node) && !reference->partial)
        revert_merge(inquiry, revert, arrival);
    else
        revert_change(inquiry, revert, arrival->change,
                      reference->partial || is_one_commit ? EXTENT_PART : EXTENT_WHOLE);
}

/* A revert that was itself cherry-picked names the source, or its backport on another branch. */
static void revert_named_source(Inquiry *inquiry, Change *revert, const Reference *reference,
                                const char *sha)
{
    (void)sha;
    if (reference->kind != REFERENCE_REVERT)
        return;

    const Target target = target_of(inquiry, reference, IF_KNOWN);
    const Extent extent =
        reference->partial || target_is_one_commit(&target) ? EXTENT_PART : EXTENT_WHOLE;
    const Change *elsewhere = target_change(&target);

    if (!elsewhere && target.pull)
        elsewhere = array_at(target.pull->changes, 0);
    if (target.pull && target.pull->is_source)
        revert_source(inquiry, revert, target.pull, extent);
    else if (elsewhere &&
             !node_arrival(elsewhere->last ? elsewhere->last->node : NULL, revert->branch))
        FOR_EACH (const Link, link, elsewhere == revert ? NULL : elsewhere->links)
            if (link_is_believed(link))
                revert_source(inquiry, revert, link->source, EXTENT_PART);
}

static void revert_by_title(Inquiry *inquiry, const Past *past, Change *revert)
{
    g_autofree char *key = subject_reverted_key(change_title(revert));
    if (!key)
        return;

    const Change *earlier = *key ? g_hash_table_lookup(past->by_key, key) : NULL;
    const GPtrArray *sources = earlier ? NULL : titles_find(inquiry, key);
    revert_change(inquiry, revert, earlier, EXTENT_WHOLE);
    if (array_length(sources) == 1)
        revert_source(inquiry, revert, array_at(sources, 0), EXTENT_WHOLE);
}

static bool is_backport(const Change *change)
{
    FOR_EACH (const Link, link, change->links)
        if (link->status == LINK_LANDED && (link->claim || link->match >= MATCH_PART))
            return true;
    return false;
}

/* A backport that happens to be the inverse of an earlier one is the trunk's work moving on. */
static void revert_by_content(Inquiry *inquiry, const Past *past, Change *change)
{
    if (!change->patch || is_backport(change))
        return;

    g_autoptr(GPtrArray) near = patch_index_find(past->index, change->patch, DIRECTION_INVERSE);
    FOR_EACH (const Patch, patch, near) {
        const Overlap inverse = patch_overlap(patch, change->patch, DIRECTION_INVERSE);

        if (match_is_inverse(&inverse))
            revert_change(inquiry, change, g_hash_table_lookup(past->by_patch, patch),
                          EXTENT_WHOLE);
    }
}

static void revert_as_on_trunk(Inquiry *inquiry, Change *change)
{
    g_autoptr(GPtrArray) reverted = g_ptr_array_new();

    FOR_EACH (const Link, link, change->links)
        FOR_EACH (Pr, source, link->status == LINK_LANDED ? link->source->reverts : NULL)
            g_ptr_array_add(reverted, source);
    FOR_EACH (Pr, source, reverted)
        revert_source(inquiry, change, source, EXTENT_WHOLE);
}

/* Lines like those of a PR that the branch has anyway are no backport of it. */
static void settle_own_links(Inquiry *inquiry, const Change *change)
{
    for (guint i = array_length(change->links); i > 0; i--) {
        Link *link = array_at(change->links, i - 1);
        Standing *standing = pr_standing(link->source, change->branch);
        const bool is_guess = link->evidence > EVIDENCE_DECLARED || link->tentative;

        if (is_guess && !link->decision && !standing->reverted_by &&
            is_inherited_by_then(inquiry, change, link->source))
            link_remove(link);
        else if (link->status == LINK_LANDED)
            standing->reverted_by = NULL;
    }
}

static void replay(Inquiry *inquiry, const Past *past, Change *change)
{
    if (change->last && !change->is_bare_merge) {
        const bool was_accounted = change->is_accounted;

        change->is_accounted = false;
        change_each_reference(inquiry, change, revert_named_change);
        if (!change->is_accounted)
            revert_by_title(inquiry, past, change);
        change_each_reference(inquiry, change, revert_named_source);
        revert_as_on_trunk(inquiry, change);
        revert_by_content(inquiry, past, change);
        change->is_accounted |= was_accounted;
        g_hash_table_insert(past->by_key, subject_key(change_title(change)), change);
    }
    settle_own_links(inquiry, change);
}

static void replay_branch(Inquiry *inquiry, const Branch *branch)
{
    g_autoptr(GPtrArray) patches = g_ptr_array_new();
    g_autoptr(GHashTable) by_patch = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    FOR_EACH (Change, change, branch->changes)
        if (change->last && change->patch) {
            g_ptr_array_add(patches, (void *)change->patch);
            g_hash_table_insert(by_patch, (void *)change->patch, change);
        }

    g_autoptr(PatchIndex) index = patch_index_new(patches);
    FOR_EACH (Change, change, branch->changes)
        replay(inquiry, &(Past){index, by_patch, by_key}, change);
}

void branch_reverts_find(Inquiry *inquiry)
{
    FOR_EACH (const Branch, branch, inquiry->branches)
        replay_branch(inquiry, branch);
}
