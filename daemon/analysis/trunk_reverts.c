#include "analysis/trunk_reverts.h"

#include <string.h>

#include "analysis/changes.h"
#include "analysis/graph.h"
#include "analysis/targets.h"
#include "analysis/titles.h"
#include "text/subject.h"

enum {
    RELANDING_REACH = 500,      /* how many PRs after a revert are searched */
    MAX_RELANDINGS_FETCHED = 3, /* of those that point at the target, and again of mere guesses */
    SAME_AUTHOR_REACH = 20,
};

static const double LIKE_TITLE = 0.4;

static Timestamp reversal_time(const Reversal *reversal)
{
    return reversal->pull ? reversal->pull->merged_at : reversal->commit->fact->committed_at;
}

/* Whether `target` landed before. A PR that was pushed again after its revert did not. */
static bool precedes(const Pr *target, const Reversal *reversal)
{
    if (target->landed && target->landed->trunk_step && reversal->step)
        return target->landed->trunk_step < reversal->step;
    return target->merged_at <= reversal_time(reversal);
}

static bool add_reversal(Inquiry *inquiry, Pr *target, Reversal reversal)
{
    if (!target || !target->is_source || target == reversal.pull || !precedes(target, &reversal))
        return false;

    Reversal *last = array_at(target->reversals, array_length(target->reversals) - 1);
    if (last && reversal.pull && last->pull == reversal.pull)
        last->said_partial &= reversal.said_partial;
    else
        inquiry_append(inquiry, &target->reversals,
                       inquiry_copy(inquiry, &reversal, sizeof reversal));
    return true;
}

/* A revert is worth a request only if some active branch may have its target and lack the revert.
 * In a PR that does more, a hash is nearly always that of one of its own earlier commits. */
static Effort effort_for(const Inquiry *inquiry, const Reversal *reversal,
                         const Reference *reference)
{
    const Pr *pull = reversal->pull;
    g_autofree char *reverted_title = pull ? subject_reverted_key(pull->fact->title) : NULL;

    if (!pull || !pr_is_in_scope(inquiry, pull) || (reference->sha && !reverted_title))
        return IF_KNOWN;
    FOR_EACH (const Branch, branch, inquiry->branches)
        if (branch->status == BRANCH_ACTIVE && !graph_inherits(inquiry, branch, pull))
            return OR_FETCH;
    return IF_KNOWN;
}

static bool add_named_reversals(Inquiry *inquiry, const GPtrArray *references, Reversal reversal)
{
    bool found = false;

    FOR_EACH (const Reference, reference, references) {
        if (reference->kind != REFERENCE_REVERT)
            continue;

        const Target target =
            target_of(inquiry, reference, effort_for(inquiry, &reversal, reference));
        if (target.node && !target.pull)
            found = target.node->is_taken_back = true;
        reversal.said_partial =
            reference->partial || (target.pull && target_is_one_commit(&target) &&
                                   array_length(target.pull->commits) > 2);
        found |= add_reversal(inquiry, target.pull, reversal);
    }
    return found;
}

static Pr *latest_titled_before(Inquiry *inquiry, const char *key, const Reversal *later)
{
    const GPtrArray *sources = key ? titles_find(inquiry, key) : NULL;

    for (guint i = array_length(sources); i > 0; i--) {
        Pr *source = array_at(sources, i - 1);
        if (source != later->pull && precedes(source, later))
            return source;
    }
    return NULL;
}

static void add_reversals_by(Inquiry *inquiry, Pr *pull, const Node *commit)
{
    const Reversal reversal = {
        .pull = pull, .commit = commit, .step = commit ? commit->trunk_step : 0};
    bool found =
        add_named_reversals(inquiry, pull ? pull->references : commit->references, reversal);

    FOR_EACH (const Node, node, pull ? pull->commits : NULL)
        found |= add_named_reversals(inquiry, node->references, reversal);
    if (!found) {
        g_autofree char *key =
            subject_reverted_key(pull ? pull->fact->title : commit->fact->subject);
        add_reversal(inquiry, latest_titled_before(inquiry, key, &reversal), reversal);
    }
}

static bool matters(const Inquiry *inquiry, const Pr *target, const Reversal *reversal)
{
    if (target->standings)
        return true;
    FOR_EACH (const Branch, branch, inquiry->branches)
        if (branch->status == BRANCH_ACTIVE && reversal->pull &&
            graph_inherits(inquiry, branch, target) &&
            !graph_inherits(inquiry, branch, reversal->pull))
            return true;
    return false;
}

static const Patch *reversal_patch(Inquiry *inquiry, const Reversal *reversal, Effort effort)
{
    return reversal->pull ? pr_patch(inquiry, reversal->pull, effort)
                          : commit_patch(inquiry, reversal->commit->fact->sha, effort);
}

/* Less than half does not count: wrongly withdrawing a request would hide a fix. A PR may be
 * reverted commit by commit, so the earlier reverts that still stand are added. */
static bool takes_out_most(Inquiry *inquiry, const Pr *target, const Reversal *reversal)
{
    const Effort effort = matters(inquiry, target, reversal) ? OR_FETCH : IF_KNOWN;
    const Patch *patch = pr_patch(inquiry, target, effort);
    const Patch *undo = reversal_patch(inquiry, reversal, effort);

    if (!patch || !undo)
        return !reversal->said_partial;

    g_autoptr(Coverage) coverage = coverage_new(patch);
    coverage_add(coverage, undo, DIRECTION_INVERSE);
    FOR_EACH (const Reversal, other, target->reversals)
        if (reversal_time(other) <= reversal_time(reversal) &&
            !(other->pull && other->pull->reverted_by) &&
            (undo = reversal_patch(inquiry, other, IF_KNOWN)))
            coverage_add(coverage, undo, DIRECTION_INVERSE);

    const Overlap inverse = coverage_overlap(coverage);
    if (inverse.shared * 2 >= inverse.source_lines)
        return true;
    return !reversal->said_partial && patch->is_opaque && inverse.files_touched * 2 > inverse.files;
}

static bool names(const Pr *pull, const Pr *other)
{
    FOR_EACH (const Reference, reference, other ? pull->references : NULL)
        if (reference->number == other->number)
            return true;
    return false;
}

static bool resembles(Inquiry *inquiry, Pr *later, Pr *target, guint distance)
{
    return distance == 1 ||
           subject_similarity(pr_key(inquiry, later), pr_key(inquiry, target)) >= LIKE_TITLE ||
           (distance <= SAME_AUTHOR_REACH &&
            g_strcmp0(later->fact->author, target->fact->author) == 0);
}

/* A later PR that says it lands the target again, or has its lines. A few are worth a request. */
static Pr *find_relanding(Inquiry *inquiry, guint index, const Reversal *reversal)
{
    Pr *target = array_at(inquiry->sources, index);
    const Patch *patch =
        matters(inquiry, target, reversal) ? pr_patch(inquiry, target, IF_KNOWN) : NULL;
    const char *key = pr_key(inquiry, target);
    guint distance = 0, pointers = 0, guesses = 0;

    for (Pr *later; (later = array_at(inquiry->sources, ++index)) && distance < RELANDING_REACH;) {
        if (precedes(later, reversal) || later == reversal->pull || later->reverted_by)
            continue;
        distance++;

        g_autofree char *relanded = subject_relanded_key(later->fact->title);
        const bool is_named = names(later, target) || names(later, reversal->pull);
        if (relanded && (is_named || strcmp(relanded, key) == 0))
            return later;
        if (!patch)
            continue;

        const bool points_at_it = is_named || strcmp(pr_key(inquiry, later), key) == 0;
        const bool is_worth_it = points_at_it
                                     ? pointers++ < MAX_RELANDINGS_FETCHED
                                     : guesses < MAX_RELANDINGS_FETCHED &&
                                           resembles(inquiry, later, target, distance) && ++guesses;
        const Patch *again = pr_patch(inquiry, later, is_worth_it ? OR_FETCH : IF_KNOWN);
        const Overlap overlap = again ? patch_overlap(patch, again, DIRECTION_SAME) : (Overlap){0};
        if (match_grade(&overlap, 0) >= (points_at_it ? MATCH_PART : MATCH_WHOLE))
            return later;
    }
    return NULL;
}

/* Later PRs are settled already, so it is known whether a revert was itself reverted. */
static void settle(Inquiry *inquiry, guint index)
{
    Pr *target = array_at(inquiry->sources, index);

    FOR_EACH (Reversal, reversal, target->reversals) {
        const Node *again = target->pushed_again;
        const bool is_pushed_again = again && reversal->step && again->trunk_step > reversal->step;
        const Reversal *restoring = reversal->pull ? reversal->pull->reverted_by : NULL;

        reversal->is_put_back = is_pushed_again || restoring;
        if (is_pushed_again || !takes_out_most(inquiry, target, reversal))
            continue;

        Pr *relanding = restoring ? restoring->pull : find_relanding(inquiry, index, reversal);
        if (reversal->pull)
            inquiry_append(inquiry, &reversal->pull->reverts, target);
        reversal->is_put_back |= relanding != NULL;
        if (reversal->is_put_back)
            target->restored_by = relanding;
        else
            target->reverted_by = reversal;
    }
}

static void link_through_relanding(Inquiry *inquiry, Pr *source)
{
    FOR_EACH (const Standing, standing, source->restored_by ? source->restored_by->standings : NULL)
        FOR_EACH (const Link, again, standing->links) {
            const Link *known = change_link_to(again->change, source);
            if (!link_is_believed(again) ||
                (known && (known->decision || link_is_believed(known))) ||
                !pr_standing(source, standing->branch))
                continue;

            Link *link =
                link_add(inquiry, again->change, source, MAX(again->evidence, EVIDENCE_DECLARED));
            link->status = again->status;
            link->relanding = again->source;
        }
}

/* A force push can take a merged PR's commit off the trunk. */
static bool has_left_trunk(const Inquiry *inquiry, const Pr *pull)
{
    return pr_is_in_scope(inquiry, pull) && pull->fact->merge_sha &&
           !(pull->landed && pull->landed->trunk_step);
}

static void note_copies(Inquiry *inquiry, const Node *pushed)
{
    FOR_EACH (const Reference, reference, pushed->references) {
        const bool is_copy =
            reference->kind == REFERENCE_BACKPORT || reference->form == FORM_SUFFIX;
        Pr *source = is_copy ? target_of(inquiry, reference, IF_KNOWN).pull : NULL;

        if (source && !source->pushed_again)
            source->pushed_again = pushed;
    }
}

/* The other way round: the lines of the first landing are those of the second. */
static void confirm_relanding(const Pr *source)
{
    FOR_EACH (const Standing, standing, source->restored_by ? source->standings : NULL)
        FOR_EACH (const Link, first, standing->links) {
            Link *again = change_link_to(first->change, source->restored_by);

            if (first->status == LINK_LANDED && again && again->status == LINK_LIKELY &&
                again->match == MATCH_WHOLE)
                again->status = LINK_LANDED;
        }
}

void trunk_reverts_find(Inquiry *inquiry)
{
    FOR_EACH (Pr, source, inquiry->sources)
        if (!has_left_trunk(inquiry, source))
            add_reversals_by(inquiry, source, source->landed);
    /* Newest first, here and below: whether a revert stands depends on what came after it. */
    for (guint i = array_length(inquiry->trunk); i > 0; i--) {
        const Node *node = array_at(inquiry->trunk, i - 1);

        if (node->on_trunk_line && !node->source && !node->is_taken_back) {
            add_reversals_by(inquiry, NULL, node);
            note_copies(inquiry, node);
        }
    }
    for (guint i = array_length(inquiry->sources); i > 0; i--) {
        settle(inquiry, i - 1);
        link_through_relanding(inquiry, array_at(inquiry->sources, i - 1));
        confirm_relanding(array_at(inquiry->sources, i - 1));
    }
}
