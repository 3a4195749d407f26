#include "analysis/branch_reverts.h"

#include <string.h>

#include "analysis/changes.h"
#include "analysis/graph.h"
#include "analysis/targets.h"
#include "analysis/titles.h"
#include "analysis/undo.h"
#include "patch/patch_index.h"
#include "text/subject.h"

/* Finds what a change may undo: the branch's other changes, and the sources that stand on it. */
typedef struct {
    PatchIndex *index;
    GHashTable *changes, *sources; /* by patch */
    GHashTable *by_key;            /* the changes so far */
} Past;

/* Talk in a description needs the patch behind it, as a partial revert does. */
static Extent extent_said(const Change *revert, const Reference *reference, bool is_one_commit)
{
    const bool is_talk =
        reference->site == SITE_BODY && !strcasestr(change_title(revert), "revert");

    return reference->partial || is_one_commit || is_talk ? EXTENT_PART : EXTENT_WHOLE;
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
    if (node_is_merge(arrival->node) && extent_said(revert, reference, false) == EXTENT_WHOLE)
        undo_merge(inquiry, revert, arrival);
    else
        undo_change(inquiry, revert, arrival->change,
                    extent_said(revert, reference, is_one_commit));
}

/* A revert that was itself cherry-picked names the source, or its backport on another branch. */
static void revert_named_source(Inquiry *inquiry, Change *revert, const Reference *reference,
                                const char *sha)
{
    (void)sha;
    if (reference->kind != REFERENCE_REVERT)
        return;

    const Target target = target_of(inquiry, reference, IF_KNOWN);
    const Extent extent = extent_said(revert, reference, target_is_one_commit(&target));
    const Change *elsewhere = target_change(&target);

    if (!elsewhere && target.pull)
        elsewhere = array_at(target.pull->changes, 0);
    if (target.pull && target.pull->is_source)
        undo_source(inquiry, revert, target.pull, extent);
    else if (elsewhere &&
             !node_arrival(elsewhere->last ? elsewhere->last->node : NULL, revert->branch))
        FOR_EACH (const Link, link, elsewhere == revert ? NULL : elsewhere->links)
            if (link_is_believed(link))
                undo_source(inquiry, revert, link->source, EXTENT_PART);
}

static void revert_by_title(Inquiry *inquiry, const Past *past, Change *revert)
{
    g_autofree char *key = subject_reverted_key(change_title(revert));
    if (!key)
        return;

    Change *earlier = *key ? g_hash_table_lookup(past->by_key, key) : NULL;
    const GPtrArray *sources = earlier ? NULL : titles_find(inquiry, key);
    undo_change(inquiry, revert, earlier, EXTENT_WHOLE);
    if (array_length(sources) == 1)
        undo_source(inquiry, revert, array_at(sources, 0), EXTENT_WHOLE);
}

static bool is_backport(const Change *change)
{
    FOR_EACH (const Link, link, change->links)
        if (link->status == LINK_LANDED && (link->claim || link->match >= MATCH_PART))
            return true;
    return false;
}

/* A backport that happens to be the inverse of an earlier one is the trunk's work moving on. That
 * leaves the earlier one done, but not a later PR that only looked like it. */
static void undo_lookalikes(Inquiry *inquiry, Change *change, const Standing *standing)
{
    for (guint i = array_length(standing->links); i > 0; i--) {
        Link *link = array_at(standing->links, i - 1);
        const Change *carrier = link->change;

        if (link->evidence > EVIDENCE_DECLARED && carrier->last &&
            carrier->last->position < change->last->position &&
            carrier->at < link->source->merged_at)
            undo_link(inquiry, change, link);
    }
}

/* A change that says it is a revert takes out whatever it undoes. One that does not say so must be
 * an exact inverse. */
static void revert_by_content(Inquiry *inquiry, const Past *past, Change *change)
{
    const bool says_so = change->is_revert, may_be_silent = !says_so && !is_backport(change);
    g_autoptr(GPtrArray) near = patch_index_find(past->index, change->patch, DIRECTION_INVERSE);

    FOR_EACH (const Patch, patch, near) {
        const Overlap inverse = patch_overlap(patch, change->patch, DIRECTION_INVERSE);
        const bool is_exact = match_is_inverse(&inverse);
        const Standing *standing = g_hash_table_lookup(past->sources, patch);

        if (standing && array_has(change->undid, standing->pull))
            continue;
        if (!standing && is_exact && may_be_silent)
            undo_change(inquiry, change, g_hash_table_lookup(past->changes, patch), EXTENT_WHOLE);
        else if (standing && inverse.shared && (says_so || (is_exact && may_be_silent)))
            undo_source(inquiry, change, standing->pull, EXTENT_PART);
        else if (standing && is_exact)
            undo_lookalikes(inquiry, change, standing);
    }
}

/* The backport of a revert, on the trunk or on a newer line, takes out here what that one did. */
static void revert_as_elsewhere(Inquiry *inquiry, Change *change)
{
    g_autoptr(GPtrArray) reverted = g_ptr_array_new();

    FOR_EACH (const Link, link, change->links)
        FOR_EACH (Pr, source, link->status == LINK_LANDED ? link->source->reverts : NULL)
            g_ptr_array_add(reverted, source);
    FOR_EACH (const Change, other, change->repeats)
        FOR_EACH (Pr, source, other->undid)
            g_ptr_array_add(reverted, source);
    FOR_EACH (Pr, source, reverted) {
        undo_source(inquiry, change, source, EXTENT_WHOLE);
        undo_own_link(inquiry, change, source);
    }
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
        change_each_reference(inquiry, change, revert_named_change);
        if (!change->is_revert)
            revert_by_title(inquiry, past, change);
        change_each_reference(inquiry, change, revert_named_source);
        revert_as_elsewhere(inquiry, change);
        if (change->patch)
            revert_by_content(inquiry, past, change);
        g_hash_table_insert(past->by_key, subject_key(change_title(change)), change);
    }
    settle_own_links(inquiry, change);
}

/* Once the fix is reverted, the tests that came beside it no longer show that it is there. */
static void doubt_what_is_left(Inquiry *inquiry, const Standing *standing)
{
    const Patch *patch = pr_patch(inquiry, standing->pull, IF_KNOWN);
    g_autoptr(Coverage) coverage = patch && standing->reverted_by ? coverage_new(patch) : NULL;

    FOR_EACH (const Link, link, coverage ? standing->links : NULL)
        if (link->status == LINK_LANDED && link->change->patch)
            coverage_add(coverage, link->change->patch, DIRECTION_SAME);

    const Overlap left = coverage ? coverage_overlap(coverage) : (Overlap){0};
    FOR_EACH (Link, link, match_lacks_the_fix(&left) ? standing->links : NULL)
        if (link->status == LINK_LANDED && link->evidence != EVIDENCE_MANUAL)
            link->status = LINK_LIKELY;
}

static void replay_branch(Inquiry *inquiry, const Branch *branch)
{
    g_autoptr(GPtrArray) patches = g_ptr_array_new();
    g_autoptr(GHashTable) changes = g_hash_table_new(NULL, NULL),
                          sources = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    FOR_EACH (Change, change, branch->changes)
        if (change->last && change->patch) {
            g_ptr_array_add(patches, (void *)change->patch);
            g_hash_table_insert(changes, (void *)change->patch, change);
        }
    FOR_EACH (Standing, standing, branch->standings) {
        const Patch *patch = pr_patch(inquiry, standing->pull, IF_KNOWN);

        if (patch && (standing->links || graph_inherits(inquiry, branch, standing->pull))) {
            g_ptr_array_add(patches, (void *)patch);
            g_hash_table_insert(sources, (void *)patch, standing);
        }
    }

    g_autoptr(PatchIndex) index = patch_index_new(patches);
    FOR_EACH (Change, change, branch->changes)
        replay(inquiry, &(Past){index, changes, sources, by_key}, change);
    FOR_EACH (const Standing, standing, branch->standings)
        doubt_what_is_left(inquiry, standing);
}

void branch_reverts_find(Inquiry *inquiry)
{
    FOR_EACH (const Branch, branch, inquiry->branches)
        replay_branch(inquiry, branch);
}
