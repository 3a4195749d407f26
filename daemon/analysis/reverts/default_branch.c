#include "analysis/reverts/default_branch.h"

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "text/subject.h"

/* A PR that was pushed again after its revert does not precede it. And a revert that is merged up
 * takes out only what its branch inherited: with a backport, it merely cancels out. */
static bool add_reversal(const Replay *replay, const Change *target, Reversal reversal)
{
    if (!target || !change_is_on_default(target) || target == reversal.revert ||
        !source_precedes(target, reversal.revert) ||
        (reversal.merge && !branch_inherits(reversal.revert->branch, target)))
        return false;

    FOR_EACH (const Change, part, target->stacked)
        add_reversal(replay, part, reversal);

    SourceFate *fate = replay_source_fate(replay, target);
    Reversal *last = array_last(fate->reversals);
    if (last && last->revert == reversal.revert)
        last->said_partial &= reversal.said_partial;
    else
        arena_append(replay->arena, &fate->reversals,
                     arena_copy(replay->arena, &reversal, sizeof reversal));
    return true;
}

static void find_targets_of(const Replay *replay, const Change *revert, const BranchCommit *merge)
{
    bool found = false;

    FOR_EACH (const Named, named, revert->names) {
        if (named->reference->kind != REFERENCE_REVERT)
            continue;
        if (named->change && !change_is_on_default(named->change))
            replay_source_fate(replay, named->change)->taken_back_by = revert;
        found |= add_reversal(replay, named->change,
                              (Reversal){revert, merge,
                                         named->reference->partial || named_is_one_commit(named),
                                         false});
    }

    /* `Revert "Add a cache"` names nothing, so it means the last change of that title. */
    g_autofree char *key = found ? NULL : subject_reverted_key(revert->title_key);
    const GPtrArray *titled = sources_titled(replay->index, key);
    for (guint i = array_length(titled); i > 0 && !found; i--)
        found = add_reversal(replay, array_at(titled, i - 1),
                             (Reversal){.revert = revert, .merge = merge});
}

/* The merge may have kept `main` as it was. */
static const Patch *patch_of(const Replay *replay, const Reversal *reversal)
{
    return reversal->merge
               ? history_commit_patch(replay->history, reversal->merge->commit->fact->sha)
               : reversal->revert->patch;
}

static const Change *find_restoring(const Replay *replay, const Reversal *reversal)
{
    const SourceFate *fate = source_fate(replay->reverts, reversal->revert);

    return reversal->merge ? fate->taken_back_by : fate->reverted_by;
}

/* #11 reverts a third of #10, and #12 another. Only then is #10 out: wrongly withdrawing its
 * request would hide a fix. */
static bool takes_out_most(const Replay *replay, const Change *target, const Reversal *reversal)
{
    const Patch *patch = target->patch;

    if (!patch || !patch_of(replay, reversal))
        return !reversal->said_partial && !reversal->merge;

    g_autoptr(Coverage) coverage = coverage_new(patch);
    FOR_EACH (const Reversal, other, source_fate(replay->reverts, target)->reversals) {
        if (other == reversal || !find_restoring(replay, other))
            coverage_add(coverage, patch_of(replay, other), DIRECTION_INVERSE);
        if (other == reversal)
            break;
    }

    const Overlap inverse = coverage_overlap(coverage);
    if (inverse.shared * 2 >= inverse.source_lines)
        return true;
    return !reversal->said_partial && patch->is_opaque && inverse.files_touched * 2 > inverse.files;
}

/* `Reland "Add a cache"`, or a commit with the trailer or the number of what was reverted. */
static bool says_it_relands(const Change *later, const Change *target, bool is_named)
{
    g_autofree char *relanded = subject_relanded_key(later->title_key);

    if (relanded)
        return is_named || g_str_equal(relanded, target->title_key);
    FOR_EACH (const Named, named, later->names)
        if (named->change == target && named->found_in && named_is_claim(named)) {
            g_autofree char *reverted = subject_reverted_key(later->title_key);
            return !reverted;
        }
    return false;
}

/* A later change that says it lands the target again, or has its lines. */
static const Change *find_relanding(const Replay *replay, guint index, const Change *revert)
{
    const GPtrArray *sources = replay->history->sources;
    const Change *target = array_at(sources, index);
    guint distance = 0;

    for (guint i = index + 1; i < sources->len && distance < RELANDING_REACH; i++) {
        const Change *later = array_at(sources, i);
        if (later == revert || source_precedes(later, revert) ||
            source_fate(replay->reverts, later)->reverted_by)
            continue;

        const bool is_named = change_names(later, target) || change_names(later, revert);
        const bool points_at_it = is_named || g_str_equal(later->title_key, target->title_key);
        const Overlap overlap = target->patch && later->patch
                                    ? patch_overlap(target->patch, later->patch, DIRECTION_SAME)
                                    : (Overlap){0};
        if (says_it_relands(later, target, is_named) ||
            match_grade(&overlap, 0) >= (points_at_it ? MATCH_PART : MATCH_WHOLE))
            return later;
        distance++;
    }
    return NULL;
}

/* #10 is reverted, 1.5.x is cut, and #10 lands again. The branch descends from #10 and lacks it. */
static void take_out_where_cut_between(const Replay *replay, const Change *target,
                                       const Change *revert, const Change *relanding)
{
    FOR_EACH (const Branch, branch, replay->history->release_branches)
        if (branch_inherits(branch, revert) &&
            (!branch_inherits(branch, relanding) ||
             reverts_taken_out_by(replay->reverts, relanding, branch)))
            pair_map_put(replay->reverts->taken_out, target, branch, revert);
}

/* Later changes are settled already, so it is known whether a revert was itself reverted. */
static void settle(const Replay *replay, guint index)
{
    const Change *target = array_at(replay->history->sources, index);

    FOR_EACH (Reversal, reversal, source_fate(replay->reverts, target)->reversals) {
        const Change *restoring = find_restoring(replay, reversal);

        reversal->is_put_back = restoring != NULL;
        if (!takes_out_most(replay, target, reversal))
            continue;

        const Change *relanding =
            restoring ? restoring : find_relanding(replay, index, reversal->revert);
        arena_append(replay->arena, &replay_source_fate(replay, reversal->revert)->reverts, target);
        reversal->is_put_back = relanding != NULL;
        if (relanding) {
            replay_source_fate(replay, target)->restored_by = relanding;
            take_out_where_cut_between(replay, target, reversal->revert, relanding);
        } else {
            replay_source_fate(replay, target)->reverted_by = reversal->revert;
        }
    }
}

/* Whether the backport has all the code that the second landing has and the first had not. */
static bool has_what_was_mended(const Change *first, const Link *again)
{
    g_autoptr(Coverage) coverage = coverage_new(again->source->patch);

    coverage_add(coverage, first->patch, DIRECTION_SAME);
    coverage_add(coverage, again->backport->change->patch, DIRECTION_SAME);

    const Overlap overlap = coverage_overlap(coverage);
    return overlap.shared_code == overlap.code_lines;
}

/* #10 is reverted, and lands again as #12. A backport of #12 carries #10. And one of #10 that has
 * the lines of #12 carries #12, unless it lacks the few that #12 was made for. */
static void link_both_landings(const Replay *replay, const Change *first, const Change *second)
{
    FOR_EACH (const Link, again, links_of_source(replay->links, second)) {
        const Link *known = links_find(replay->links, first, again->backport);
        if (!link_is_believed(again) || (known && (known->decision || link_is_believed(known))))
            continue;

        Link *link = links_add(replay->links, (Pair){first, again->backport},
                               MAX(again->evidence, EVIDENCE_DECLARED));
        link->relanding = second;
        link->said_partial = again->said_partial;
        link_set_rule(replay->links, link, RULE_RELANDED, second);
    }
    FOR_EACH (const Link, link, links_of_source(replay->links, first)) {
        const Link *again = links_find(replay->links, second, link->backport);
        if (link->status != LINK_LANDED || !again || again->match < MATCH_PART || again->decision)
            continue;

        const bool is_mended = has_what_was_mended(first, again);
        if (is_mended && again->status == LINK_LIKELY && again->match == MATCH_WHOLE)
            link_set_rule(replay->links, again, RULE_RELANDED, first);
        else if (!is_mended && !again->claim && link->backport->at < second->merged_at)
            link_set_rule(replay->links, again, RULE_FEW_LINES, NULL);
    }
}

/* #20 is made on 1.4.x, and reaches `main` by a port or a merge. A revert there takes it out. */
static void take_out_what_came_up(const Replay *replay, const Change *source)
{
    const Branch *branch = replay->history->default_branch;
    const Change *revert = source_fate(replay->reverts, source)->reverted_by;

    FOR_EACH (const Link, port, links_of_backport(replay->links, change_at_home(source)))
        if (revert && port->status == LINK_LANDED) {
            link_set_rule(replay->links, port, RULE_REVERTED, revert);
            pair_map_put(replay->reverts->taken_out, port->source, branch, revert);
        }
    FOR_EACH (const Named, named, source->names)
        if (!revert && named->reference->kind == REFERENCE_REVERT && named->change &&
            !named->reference->partial && !named_is_one_commit(named) &&
            branch_merge_of(branch, named->change))
            pair_map_put(replay->reverts->taken_out, named->change, branch, source);
}

void replay_default_branch(const Replay *replay)
{
    const History *history = replay->history;
    const GPtrArray *sources = history->sources;

    FOR_EACH (const Change, source, sources)
        if (!source->lost_its_commit)
            find_targets_of(replay, source, NULL);
    FOR_EACH (const BranchChange, placed, history->backports) {
        const BranchCommit *merge = branch_merge_of(history->default_branch, placed->change);

        if (merge && placed->branch == placed->change->branch)
            find_targets_of(replay, placed->change, merge);
    }
    /* Newest first: whether a revert stands depends on what came after it. */
    for (guint i = array_length(sources); i > 0; i--) {
        const Change *source = array_at(sources, i - 1);

        settle(replay, i - 1);
        take_out_what_came_up(replay, source);
        if (source_fate(replay->reverts, source)->restored_by)
            link_both_landings(replay, source, source_fate(replay->reverts, source)->restored_by);
    }
}
