#include "analysis/claims.h"

#include "analysis/changes.h"
#include "analysis/graph.h"
#include "analysis/targets.h"

/* On a release branch, a commit that still bears another PR's number was copied from that PR. */
static bool is_claim(const Change *change, const Reference *reference)
{
    if (change->pull && reference->number == change->pull->number)
        return false;
    return reference->kind == REFERENCE_BACKPORT || reference->form == FORM_SUFFIX ||
           reference->form == FORM_LANDING;
}

static bool is_tentative(const Reference *reference)
{
    return reference->tentative || reference->form == FORM_SUFFIX;
}

/* Whether it reached the trunk or is meant to, and so is no backport itself. */
static bool is_for_trunk(const Inquiry *inquiry, const Pr *pull)
{
    return pull->is_source || g_strcmp0(pull->fact->base, inquiry->snapshot->default_branch) == 0;
}

static Link *add_claim(Inquiry *inquiry, Change *change, Pr *source, const Reference *reference,
                       const char *sha, EvidenceKind evidence)
{
    const Link *before = change_link_to(change, source);
    const bool was_claimed = before && before->claim;
    const bool is_stronger = !was_claimed || evidence < before->evidence ||
                             (before->tentative && !is_tentative(reference));
    Link *link = link_add(inquiry, change, source, evidence);

    if (is_stronger) {
        link->claim = reference;
        link->claim_sha = sha;
        link->tentative = is_tentative(reference);
    }
    link->said_partial |= reference->partial;
    if (sha)
        inquiry_append(inquiry, &link->claiming_commits, sha);
    return link;
}

static void link_direct_claim(Inquiry *inquiry, Change *change, const Reference *reference,
                              const char *sha)
{
    if (!is_claim(change, reference))
        return;

    const Target target = target_of(inquiry, reference, OR_FETCH);
    if (target_change(&target))
        return;
    if (!target.pull) {
        change->copies_a_push |= target.node && target.node->trunk_step &&
                                 array_length(change->arrivals) == 1 && !change->pull;
    } else if (!is_for_trunk(inquiry, target.pull)) {
        change_of_pull(inquiry, target.pull); /* so that its own claims are read too */
    } else if (target.pull->is_source || !is_tentative(reference)) {
        const EvidenceKind evidence = reference->sha && sha ? EVIDENCE_TRAILER : EVIDENCE_DECLARED;
        Link *link = add_claim(inquiry, change, target.pull, reference, sha, evidence);

        if (target_is_one_commit(&target))
            inquiry_append(inquiry, &link->picked, target.sha);
    }
}

/* The fix went to a release branch first, and it is the source that names the other. */
static void link_forward_ports(Inquiry *inquiry, Pr *source, const GPtrArray *references,
                               const char *sha)
{
    FOR_EACH (const Reference, reference, references) {
        const bool is_trailer = sha && reference->sha && reference->kind == REFERENCE_BACKPORT;
        if (reference->form != FORM_FORWARD_PORT && !is_trailer)
            continue;

        const Target target = target_of(inquiry, reference, IF_KNOWN);
        Change *pushed = target.pull ? NULL : target_change(&target);
        if (pushed)
            add_claim(inquiry, pushed, source, reference, sha, EVIDENCE_DECLARED);
        FOR_EACH (Change, change, target.pull ? target.pull->changes : NULL)
            add_claim(inquiry, change, source, reference, sha, EVIDENCE_DECLARED);
    }
}

void claims_link(Inquiry *inquiry)
{
    FOR_EACH (Change, change, inquiry->changes)
        change_each_reference(inquiry, change, link_direct_claim);
    FOR_EACH (Pr, source, inquiry->sources) {
        link_forward_ports(inquiry, source, source->references, NULL);
        FOR_EACH (const Node, node, source->commits)
            if (!node->arrivals)
                link_forward_ports(inquiry, source, node->references, node->fact->sha);
    }

    FOR_EACH (const Change, change, inquiry->changes)
        FOR_EACH (const Link, link, change->links)
            if (change->state != CHANGE_ABANDONED)
                pr_patch(inquiry, link->source, OR_FETCH);
}

static bool is_claimed_in(const Link *link, const char *sha)
{
    return link->claiming_commits &&
           g_ptr_array_find_with_equal_func(link->claiming_commits, sha, g_str_equal, NULL);
}

/* One commit of a bundle stands for what it claims itself, if it claims anything. */
static bool names_its_own_source(const Change *bundle, const char *sha)
{
    FOR_EACH (const Link, link, sha && array_length(bundle->arrivals) > 1 ? bundle->links : NULL)
        if (is_claimed_in(link, sha))
            return true;
    return false;
}

static void link_chained_claim(Inquiry *inquiry, Change *change, const Reference *reference,
                               const char *sha)
{
    if (!is_claim(change, reference))
        return;

    const Target target = target_of(inquiry, reference, IF_KNOWN);
    const Change *through = target_change(&target);
    if (!through && target.pull && !is_for_trunk(inquiry, target.pull))
        through = change_of_pull(inquiry, target.pull);
    if (!through || through == change)
        return;
    if (!array_has(change->repeats, through))
        inquiry_append(inquiry, &change->repeats, through);

    const bool is_one_commit =
        array_length(through->arrivals) > 1 && target.node && !node_is_merge(target.node);
    const bool is_selective = is_one_commit && names_its_own_source(through, target.sha);
    FOR_EACH (const Link, step, through->links) {
        const Link *known = change_link_to(change, step->source);
        if (!link_is_believed(step) || (known && known->claim) ||
            (is_selective && !is_claimed_in(step, target.sha)))
            continue;

        Link *link = add_claim(inquiry, change, step->source, reference, sha, EVIDENCE_DECLARED);
        link->through = through;
        link->status = link->decision ? link->status : link_plain_status(change);
        link->said_partial |= step->said_partial;
        link->tentative |= step->tentative || (!is_selective && through->links->len > 1 &&
                                               (is_one_commit || reference->partial));
        pr_patch(inquiry, link->source, change->patch ? OR_FETCH : IF_KNOWN);
    }
}

static guint count_claims(const Inquiry *inquiry)
{
    guint count = 0;

    FOR_EACH (const Change, change, inquiry->changes)
        FOR_EACH (const Link, link, change->links)
            count += link->claim != NULL;
    return count;
}

void claims_follow_chains(Inquiry *inquiry)
{
    for (guint before = G_MAXUINT, now; (now = count_claims(inquiry)) != before; before = now)
        FOR_EACH (Change, change, inquiry->changes)
            change_each_reference(inquiry, change, link_chained_claim);
}
