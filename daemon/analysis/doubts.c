#include "analysis/doubts.h"

#include "analysis/changes.h"
#include "analysis/graph.h"
#include "analysis/titles.h"
#include "text/subject.h"

bool link_is_unsupported(Inquiry *inquiry, const Link *link)
{
    const Patch *source = pr_patch(inquiry, link->source, IF_KNOWN), *change = link->change->patch;

    if (!source || !change)
        return false;

    const Overlap overlap = patch_overlap(source, change, DIRECTION_SAME);
    return match_is_disproved(&overlap, source, change);
}

/* A PR that the change does not name, and that its content shows it to carry. */
static const Pr *unnamed_source(const Inquiry *inquiry, const Change *change)
{
    FOR_EACH (const Link, link, change->branch ? change->links : NULL)
        if (!link->claim && link->match >= MATCH_PART && link_is_believed(link) &&
            !graph_inherits(inquiry, change->branch, link->source))
            return link->source;
    return NULL;
}

static bool changes_no_code(Inquiry *inquiry, const Link *link)
{
    const Patch *source = pr_patch(inquiry, link->source, IF_KNOWN), *change = link->change->patch;

    return source && change && source->has_code && !change->has_code;
}

Overlap change_explained_lines(Inquiry *inquiry, const Change *change)
{
    g_autoptr(Coverage) coverage = coverage_new(change->patch);

    FOR_EACH (const Link, link, change->links) {
        const Patch *source =
            link->match >= MATCH_PART ? pr_patch(inquiry, link->source, IF_KNOWN) : NULL;

        if (source)
            coverage_add(coverage, source, DIRECTION_SAME);
    }
    return coverage_overlap(coverage);
}

/* Whether all its code comes from the PRs that it does carry, so that none can be a rewrite. */
static bool has_nothing_left_over(Inquiry *inquiry, const Change *change)
{
    const Overlap explained = change_explained_lines(inquiry, change);

    return explained.code_lines > 0 && explained.shared_code == explained.code_lines;
}

/* Whether one of its commits reverts its commit `sha`, or with NULL any of its own. A squash leaves
 * only the message, which names a commit that is on no branch. */
static bool reverts_own_commit(const Inquiry *inquiry, const Change *change, const char *sha)
{
    FOR_EACH (const Arrival, arrival, change->arrivals)
        FOR_EACH (const Reference, reference, arrival->node->references) {
            if (reference->kind != REFERENCE_REVERT || !reference->sha)
                continue;

            const Node *node = inquiry_node(inquiry, reference->sha);
            const Arrival *reverted = node_arrival(node, change->branch);
            if (sha ? g_str_has_prefix(sha, reference->sha)
                    : !node || (reverted && reverted->change == change))
                return true;
        }
    return false;
}

/* A bundle may pick a commit and revert it again before it is merged. */
static bool was_taken_back(Inquiry *inquiry, const Link *link, bool is_unsupported)
{
    const Patch *patch = pr_patch(inquiry, link->source, IF_KNOWN);
    g_autofree char *reverted_title = subject_reverted_key(link->source->fact->title);

    if (!link->claim_sha || reverted_title)
        return false;
    if (is_unsupported)
        return reverts_own_commit(inquiry, link->change, NULL);
    return (!patch || patch->is_opaque) &&
           reverts_own_commit(inquiry, link->change, link->claim_sha);
}

static void weigh(Inquiry *inquiry, Link *link, const Pr *instead)
{
    const Change *change = link->change;
    const bool is_unsupported = link->claim && link_is_unsupported(inquiry, link);

    if ((is_unsupported && link->tentative && !titles_agree(inquiry, change, link->source)) ||
        (reverts_own_commit(inquiry, change, NULL) &&
         was_taken_back(inquiry, link, is_unsupported))) {
        link_remove(link);
    } else if (is_unsupported && instead) {
        link->status = LINK_CONTRADICTED;
        link->instead = instead;
    } else if (link->status == LINK_LANDED && !link->said_partial &&
               (changes_no_code(inquiry, link) ||
                (is_unsupported && has_nothing_left_over(inquiry, change)))) {
        link->status = LINK_LIKELY;
    }
}

void doubts_weigh(Inquiry *inquiry)
{
    FOR_EACH (const Change, change, inquiry->changes) {
        const Pr *instead = unnamed_source(inquiry, change);

        for (guint i = array_length(change->links); i > 0; i--) {
            Link *link = array_at(change->links, i - 1);

            if (link->evidence <= EVIDENCE_TITLE && !link->decision && link_is_believed(link))
                weigh(inquiry, link, instead);
        }
    }
}
