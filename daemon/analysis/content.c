#include "analysis/content.h"

#include "analysis/changes.h"
#include "patch/patch_index.h"

/* A fix and its tests may be pushed separately, but not far apart. */
#define COMPANION_WINDOW DAY

typedef struct {
    Change *change;
    Overlap overlap;
    Duration delay;
    Match match;
} Candidate;

typedef struct {
    GPtrArray *patches;
    GHashTable *changes; /* from a patch to the list of its changes, one for each branch */
} ChangeSet;

static ChangeSet gather_changes(Inquiry *inquiry)
{
    const ChangeSet set = {g_ptr_array_new(), g_hash_table_new(NULL, NULL)};

    FOR_EACH (Change, change, inquiry->changes) {
        if (!change->patch)
            continue;

        GPtrArray *changes = g_hash_table_lookup(set.changes, change->patch);
        if (!changes)
            g_ptr_array_add(set.patches, (void *)change->patch);
        inquiry_append(inquiry, &changes, change);
        g_hash_table_insert(set.changes, (void *)change->patch, changes);
    }
    return set;
}

static GArray *find_candidates(const ChangeSet *set, PatchIndex *index, const Pr *source,
                               const Patch *patch)
{
    g_autoptr(GPtrArray) near = patch_index_find(index, patch, DIRECTION_SAME);
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));

    FOR_EACH (const Patch, other, near) {
        const Overlap overlap = patch_overlap(patch, other, DIRECTION_SAME);

        FOR_EACH (Change, change, g_hash_table_lookup(set->changes, other)) {
            const Duration delay = change->at - source->merged_at;
            Candidate candidate = {change, overlap, change->last ? delay : MAX(delay, 0),
                                   MATCH_NONE};

            candidate.match = match_grade(&overlap, candidate.delay);
            g_array_append_val(candidates, candidate);
        }
    }
    return candidates;
}

static bool landed_beside(const Candidate *candidate, const Candidate *other)
{
    return other->change->last && other->change->branch == candidate->change->branch;
}

static bool is_piece(const Candidate *candidate)
{
    return candidate->change->last && match_is_piece(&candidate->overlap, candidate->delay);
}

/* One PR may have been pushed as several commits, each of which is mostly that PR. */
static bool pieces_make_whole(const Patch *patch, const GArray *candidates, const Candidate *piece)
{
    g_autoptr(Coverage) coverage = coverage_new(patch);

    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *other = &g_array_index(candidates, Candidate, i);

        if (landed_beside(piece, other) && is_piece(other) &&
            ABS(other->delay - piece->delay) <= MATCH_LATEST) {
            /* The whole is there without it, so it is something else. */
            if (other->match == MATCH_WHOLE && other->overlap.shared == other->overlap.source_lines)
                return false;
            coverage_add(coverage, other->change->patch, DIRECTION_SAME);
        }
    }

    const Overlap sum = coverage_overlap(coverage);
    return match_grade(&sum, piece->delay) == MATCH_WHOLE;
}

/* Whether the fix came with the candidate, or at about the same time. */
static bool fix_came_too(const Patch *patch, const Candidate *candidate)
{
    if (!match_lacks_the_fix(&candidate->overlap))
        return true;

    g_autoptr(Coverage) coverage = coverage_new(patch);
    FOR_EACH (const Change, other, candidate->change->branch->changes)
        if (other->last && other->patch &&
            ABS(other->at - candidate->change->at) <= COMPANION_WINDOW)
            coverage_add(coverage, other->patch, DIRECTION_SAME);

    const Overlap sum = coverage_overlap(coverage);
    return !match_lacks_the_fix(&sum);
}

/* Whether its lines are there only because a PR that the change names has the same ones. */
static bool is_explained_away(Inquiry *inquiry, const Patch *patch, const Candidate *candidate)
{
    g_autoptr(Coverage) coverage = coverage_new(patch);

    FOR_EACH (const Link, link, candidate->change->links) {
        const Patch *named = link->claim && link->source->is_source
                                 ? pr_patch(inquiry, link->source, IF_KNOWN)
                                 : NULL;

        if (named)
            coverage_add(coverage, named, DIRECTION_SAME);
    }
    return coverage_add(coverage, candidate->change->patch, DIRECTION_SAME) == 0;
}

static void link_source(Inquiry *inquiry, Pr *source, const Patch *patch, const GArray *candidates)
{
    for (guint i = 0; i < candidates->len; i++) {
        const Candidate *candidate = &g_array_index(candidates, Candidate, i);
        Change *change = candidate->change;
        Match match = candidate->match;

        /* A bot that updates dependencies writes some of the same lines on every branch. */
        if (match == MATCH_PART && pr_is_by_a_bot(source))
            match = MATCH_LIKELY;
        if (match < MATCH_PART && is_piece(candidate) &&
            pieces_make_whole(patch, candidates, candidate))
            match = MATCH_PART;
        if (match >= MATCH_PART && !fix_came_too(patch, candidate))
            match = MATCH_LIKELY;
        if (match == MATCH_NONE || (match == MATCH_LIKELY && !change->last))
            continue;

        Link *link = link_add(inquiry, change, source, EVIDENCE_CONTENT);
        link->match = match;
        if (link->claim || (match != MATCH_LIKELY && !is_explained_away(inquiry, patch, candidate)))
            continue;
        if (change->last)
            link->status = LINK_LIKELY;
        else
            link_remove(link);
    }
}

void content_link(Inquiry *inquiry)
{
    const ChangeSet set = gather_changes(inquiry);
    PatchIndex *index = patch_index_new(set.patches);

    FOR_EACH (Pr, source, inquiry->sources) {
        const Patch *patch = pr_patch(inquiry, source, IF_KNOWN);
        if (!patch)
            continue;

        g_autoptr(GArray) candidates = find_candidates(&set, index, source, patch);
        link_source(inquiry, source, patch, candidates);
    }
    patch_index_free(index);
    g_hash_table_unref(set.changes);
    g_ptr_array_unref(set.patches);
}
