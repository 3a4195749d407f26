#include "analysis/carriers.h"

#include "analysis/graph.h"
#include "analysis/requests.h"

/* Each of a PR's commits costs a request to compare. In a longer one only trailers tell. */
enum {
    MAX_COMMITS_COMPARED = 20
};

typedef enum {
    FATE_CAME,
    FATE_STAYED,
    FATE_UNCLEAR, /* no code of it survived in the PR, or it was adapted */
} Fate;

const Link *carriers_first_landed(const Standing *standing)
{
    FOR_EACH (const Link, link, standing ? standing->links : NULL)
        if (link->status == LINK_LANDED)
            return link;
    return NULL;
}

/* A rewritten backport shares no file, and says nothing about what it left out. */
static bool lacks_files(const Overlap *overlap)
{
    return overlap->files_touched > 0 && overlap->files_touched < overlap->files;
}

static bool lacks_lines(const Link *link, const Overlap *overlap)
{
    return lacks_files(overlap) || (link->evidence >= EVIDENCE_TITLE && overlap->shared > 0 &&
                                    match_grade(overlap, 0) < MATCH_WHOLE);
}

bool link_is_partial(Inquiry *inquiry, const Link *link)
{
    const Patch *patch = pr_patch(inquiry, link->source, IF_KNOWN);

    if (link->said_partial || !patch || !link->change->patch)
        return link->said_partial;

    const Overlap overlap = patch_overlap(patch, link->change->patch, DIRECTION_SAME);
    return lacks_lines(link, &overlap) ||
           (link->picked && overlap.shared > 0 && match_grade(&overlap, 0) < MATCH_WHOLE);
}

static bool was_picked(const Standing *standing, const char *sha)
{
    FOR_EACH (const Link, link, standing->links)
        FOR_EACH (const char, picked, link->status == LINK_LANDED ? link->picked : NULL)
            if (g_str_has_prefix(sha, picked))
                return true;
    return false;
}

static Fate fate_of_commit(Inquiry *inquiry, const Standing *standing, const char *sha,
                           const Patch *whole)
{
    const Patch *patch = commit_patch(inquiry, sha, OR_FETCH);

    if (!patch)
        return FATE_UNCLEAR;

    g_autoptr(Coverage) coverage = coverage_new(patch);
    coverage_restrict(coverage, whole);
    FOR_EACH (const Link, link, standing->links)
        if (link->status == LINK_LANDED && link->change->patch)
            coverage_add(coverage, link->change->patch, DIRECTION_SAME);

    const Overlap overlap = coverage_overlap(coverage);
    if (match_stayed_behind(&overlap))
        return FATE_STAYED;
    return overlap.shared > 0 && overlap.shared * 2 >= overlap.source_lines ? FATE_CAME
                                                                            : FATE_UNCLEAR;
}

/* Of PullCommitFact, without merges. The graph has them, unless they were squashed. */
static GPtrArray *commits_of(Inquiry *inquiry, const Pr *source)
{
    GPtrArray *commits = g_ptr_array_new();
    const bool in_graph = array_length(source->commits) > 1;
    const LookupFact *listed =
        in_graph ? NULL : pr_lookup(inquiry, source, NEED_PULL_COMMITS, OR_FETCH);
    const PullCommitFact *commit;

    FOR_EACH (const Node, node, in_graph ? source->commits : NULL)
        if (!node_is_merge(node))
            g_ptr_array_add(commits, INQUIRY_NEW(inquiry, PullCommitFact, node->fact->sha,
                                                 node->fact->subject, false));
    for (guint i = 0; (commit = lookup_commit(inquiry, listed, i)); i++)
        if (!commit->is_merge)
            g_ptr_array_add(commits, (void *)commit);
    return commits;
}

/* Unless some commit came as it was, the backport was rewritten and is believed. */
static void find_commits_left_behind(Inquiry *inquiry, Standing *standing, const Patch *whole,
                                     const Overlap *overlap)
{
    g_autoptr(GPtrArray) commits = commits_of(inquiry, standing->pull);
    const Fate of_the_rest = match_grade(overlap, 0) < MATCH_WHOLE ? FATE_STAYED : FATE_UNCLEAR;
    GPtrArray *stayed = NULL;
    bool any_came = false;

    FOR_EACH (const PullCommitFact, commit, commits->len > 1 ? commits : NULL) {
        Fate fate = was_picked(standing, commit->sha) ? FATE_CAME : of_the_rest;

        if (fate != FATE_CAME && commits->len <= MAX_COMMITS_COMPARED)
            fate = fate_of_commit(inquiry, standing, commit->sha, whole);
        any_came |= fate == FATE_CAME;
        if (fate == FATE_STAYED)
            inquiry_append(inquiry, &stayed, commit);
    }
    standing->left_behind = any_came ? stayed : NULL;
}

/* Whether the row should describe `link` rather than the earlier `carrier`. */
static bool supersedes(const Link *link, const Link *carrier, guint new_lines)
{
    if (!carrier || link->evidence == EVIDENCE_MANUAL)
        return true;
    if (carrier->evidence == EVIDENCE_MANUAL)
        return false;
    if (!link->claim != !carrier->claim && !new_lines)
        return link->claim != NULL;
    return new_lines > 0 || link->picked || (carrier->said_partial && link->claim);
}

void carriers_add_up(Inquiry *inquiry, Standing *standing)
{
    const Patch *patch = pr_patch(inquiry, standing->pull, IF_KNOWN);
    g_autoptr(Coverage) coverage = patch ? coverage_new(patch) : NULL;
    bool is_vouched_for = false, any_picked = false;

    FOR_EACH (const Link, link, standing->links) {
        if (link->status != LINK_LANDED)
            continue;

        const Patch *brought = coverage ? link->change->patch : NULL;
        if (supersedes(link, standing->carrier,
                       brought ? coverage_add(coverage, brought, DIRECTION_SAME) : 0))
            standing->carrier = link;
        is_vouched_for |= link->evidence == EVIDENCE_MANUAL || link->said_partial;
        any_picked |= link->picked != NULL;
    }

    const Link *carrier = standing->carrier;
    standing->partial = carrier->said_partial;
    if (!coverage)
        return;

    const Overlap overlap = coverage_overlap(coverage);
    const bool may_block = standing_is_wanted(standing) &&
                           standing->branch->status == BRANCH_ACTIVE && !carrier->change->last->tag;
    if (overlap.shared < overlap.source_lines)
        standing->partial |= lacks_lines(carrier, &overlap) ||
                             (any_picked && match_grade(&overlap, 0) < MATCH_WHOLE);
    if (may_block && !is_vouched_for && overlap.shared_code < overlap.code_lines &&
        (overlap.shared > 0 || any_picked))
        find_commits_left_behind(inquiry, standing, patch, &overlap);
    standing->partial |= standing->left_behind != NULL;
}
