#include "analysis/requests/inference.h"

#include "analysis/history/branches.h"
#include "analysis/history/graph.h"
#include "text/advisories.h"
#include "text/subject.h"

static bool keeps_inherited(const Collector *collector, const Branch *branch, const Change *source)
{
    return presence_state(collector->presences, source, branch) == STATE_INHERITED;
}

/* A guess must not wake anyone for a change to the CI, or for a line that nobody will release. */
static void ask_modestly(const Collector *collector, const Change *change, const Branch *branch,
                         BackportRequest request)
{
    const Refusal refusal = history_refusal(collector->history, change, branch);

    if (branch->end == LINE_IS_SPENT || refusal == REFUSED_BY_NAME ||
        !change_is_in_scope(change, branch))
        return;
    request.is_candidate |= refusal ||
                            (branch->end == LINE_IS_SUPERSEDED && !branch->rule->only_security) ||
                            !change_has_code_for(change, branch);
    collector_ask(collector, change, branch, request);
}

static void infer(const Collector *collector, const Change *source, const Branch *branch,
                  BackportRequest request)
{
    if (change_is_on_default(source) && history_covers(collector->history, source) &&
        !branch->is_default && !keeps_inherited(collector, branch, source))
        ask_modestly(collector, source, branch, request);
}

/* "fixes #10, which reached 1.4.x in #20" */
static BackportRequest because_of(const Collector *collector, WantedBy by, const char *verb,
                                  const Link *link)
{
    Arena *arena = collector->arena;

    return (BackportRequest){.by = by,
                             .at = link->backport->at,
                             .because = arena_printf(arena, "%s %s, which reached %s in %s", verb,
                                                     change_name(arena, link->source),
                                                     link->backport->branch->name,
                                                     change_name(arena, link->backport->change))};
}

static const char *which_it_inherited(const Collector *collector, const char *verb,
                                      const Change *first, const Branch *branch)
{
    return arena_printf(collector->arena, "%s %s, which %s inherited", verb,
                        change_name(collector->arena, first), branch->name);
}

/* 1.4.2-rc, from 1.4. */
static bool is_cut_from(const Branch *candidate, const Branch *line)
{
    return line->version.n_parts < candidate->version.n_parts && line->cut_step &&
           line->cut_step == candidate->cut_step &&
           version_is_on_line(&candidate->version, &line->version);
}

/* Whether its next release comes after those of `older`. Code names go by their cuts. */
static bool succeeds(const Branch *branch, const Branch *older)
{
    if (branch->end != LINE_GOES_ON)
        return false;
    if (!branch->version.n_parts && !older->version.n_parts)
        return !older->is_default && branch->cut_step > older->cut_step;
    return branch_is_newer_line(branch, older) || is_cut_from(older, branch);
}

/* #10 reached 1.4.x and not 1.5.x, so whoever upgrades loses it. Unless #10 is only the notes of a
 * release of 1.4.x. */
static void infer_gaps(const Collector *collector, const Link *link)
{
    const Branch *older = link->backport->branch;

    FOR_EACH (const Branch, branch, collector->history->release_branches)
        if (succeeds(branch, older) &&
            !branch_has_change(collector->presences, branch, link->source) &&
            !reverts_only_absent(collector, branch, link->source) && !change_is_chore(link->source))
            infer(collector, link->source, branch,
                  (BackportRequest){.by = WANTED_BY_GAP,
                                    .is_candidate = !branch_is_newer_line(branch, older),
                                    .at = link->backport->at,
                                    .because = arena_printf(
                                        collector->arena, "it reached the older %s in %s",
                                        older->name,
                                        change_name(collector->arena, link->backport->change))});
}

/* #12 says "Fixes a crash caused by #10". A branch that got #10 as a backport needs #12. One that
 * inherited #10 is only offered it: most such bugs are older than the branch's first release. */
static void infer_mend(const Collector *collector, const Change *source, const Change *first,
                       ReferenceKind kind)
{
    const Policy *policy = collector->history->policy;
    const char *verb = kind == REFERENCE_FIXES ? "fixes" : "follows up on";

    if (first == source || first->merged_at > source->merged_at ||
        source_fate(collector->reverts, first)->reverted_by)
        return;
    FOR_EACH (const Branch, branch, collector->history->release_branches) {
        const Link *link = links_first(collector->reverts->links, first, branch, LINK_LANDED);

        if (link && policy->infer_followup)
            infer(collector, source, branch, because_of(collector, WANTED_BY_FOLLOWUP, verb, link));
        else if (!link && policy->infer_regression && kind == REFERENCE_FIXES &&
                 keeps_inherited(collector, branch, first))
            infer(collector, source, branch,
                  (BackportRequest){.by = WANTED_BY_REGRESSION,
                                    .is_candidate = true,
                                    .because = which_it_inherited(collector, verb, first, branch)});
    }
}

static void infer_mends(const Collector *collector, const Change *source, const Named *named)
{
    const ReferenceKind kind = named->reference->kind;

    if (!named->change || (kind != REFERENCE_FIXES && kind != REFERENCE_FOLLOWUP))
        return;
    if (change_is_on_default(named->change)) {
        infer_mend(collector, source, named->change, kind);
        return;
    }
    /* Whoever bisects a release branch finds the backport, and names that. */
    FOR_EACH (const Link, link,
              links_of_backport(collector->reverts->links, change_at_home(named->change)))
        if (link->status == LINK_LANDED)
            infer_mend(collector, source, link->source, kind);
}

/* #12 reverts #10 on `main`, and 1.4.x still has #10. A revert may come in several parts, and the
 * branch needs them all. */
static void infer_reverts(const Collector *collector, const Change *reverted, const Change *revert)
{
    FOR_EACH (const Branch, branch, collector->history->release_branches) {
        const Link *link = links_first(collector->reverts->links, reverted, branch, LINK_LANDED);

        if (link)
            infer(collector, revert, branch,
                  because_of(collector, WANTED_BY_REVERT, "reverts", link));
        else if (keeps_inherited(collector, branch, reverted) && !branch->rule->only_security)
            infer(collector, revert, branch,
                  (BackportRequest){
                      .by = WANTED_BY_REVERT,
                      .because = which_it_inherited(collector, "reverts", reverted, branch)});
    }
}

static const char *explain_security(Arena *arena, const SecurityFix *fix)
{
    g_autofree char *ids = advisories_in_words(fix->ids);

    if (ids)
        return arena_printf(arena, "%s %s",
                            change_is_update(fix->change) ? "an update that fixes" : "it fixes",
                            ids);
    return fix->is_from_fork ? "it was merged from an advisory's private fork"
                             : "it is labelled as a security fix";
}

/* A line that inherited it is asked only if it has lost some of it since. */
static void infer_security(const Collector *collector, const SecurityFix *fix)
{
    const FixInputs in = {collector->arena, collector->history, collector->reverts,
                          collector->presences, collector->fixes};
    const Change *change = fix->change;

    FOR_EACH (const Branch, branch, collector->history->release_branches) {
        const Presence presence = presence_of(collector->presences, change, branch);

        if (branch == change->branch ||
            (presence.state == STATE_INHERITED && presence.fidelity != FIDELITY_INCOMPLETE) ||
            (presence.state == STATE_MISSING && fault_lacked_by(&in, change, branch)))
            continue;
        ask_modestly(collector, change, branch,
                     (BackportRequest){.by = WANTED_BY_SECURITY,
                                       .is_candidate = fix->is_candidate || fix->is_copy,
                                       .because = explain_security(collector->arena, fix)});
    }
}

void collect_inferences(const Collector *collector)
{
    const Policy *policy = collector->history->policy;

    FOR_EACH (const SecurityFix, fix, policy->infer_security ? collector->fixes->all : NULL)
        if (history_covers(collector->history, fix->change) &&
            !backport_fate(collector->reverts, change_at_home(fix->change))->is_undone)
            infer_security(collector, fix);
    FOR_EACH (const Link, link, links_all(collector->reverts->links))
        if (policy->infer_gap && link->status == LINK_LANDED)
            infer_gaps(collector, link);
    FOR_EACH (const Change, source, collector->history->sources) {
        const SourceFate *fate = source_fate(collector->reverts, source);

        FOR_EACH (const Named, named, source->names)
            infer_mends(collector, source, named);
        FOR_EACH (const Reversal, reversal, fate->reversals)
            if (policy->infer_revert && fate->reverted_by && !reversal->is_put_back)
                infer_reverts(collector, source, reversal->revert);
    }
}

/* 1.4.x is merged into 1.5.x, and that into `main`. #20 on 1.4.x is wanted on 1.5.x, and once it
 * is there, on `main`. Returns false if its branch flows nowhere. */
static bool ask_along_flow(const Collector *collector, const Change *change)
{
    const History *history = collector->history;
    const Branch *lower = change->branch,
                 *upper = branch_flows_into(history, lower, change->merged_at);
    Timestamp at = change->merged_at;

    if (!upper || change_is_chore(change))
        return upper != NULL;
    while (upper) {
        const BranchCommit *merged =
            branch_commit_at(upper, MAX(branch_inherits_at(upper, change), 0));

        collector_ask(
            collector, change, upper,
            (BackportRequest){.by = WANTED_BY_FORWARD,
                              .at = at,
                              .because = arena_printf(collector->arena,
                                                      "it is on %s, which is merged into %s",
                                                      lower->name, upper->name),
                              .merge_from = lower});
        lower = upper;
        at = merged ? merged->at : 0;
        upper = merged ? branch_flows_into(history, lower, at) : NULL;
    }
    return true;
}

/* Each branch has its own version, notes, dependencies and CI. */
static bool is_upkeep(const Change *change)
{
    const Patch *patch = change->patch;

    return change_is_chore(change) ||
           (change_is_small_as_a_bump(change) &&
            (subject_sets_a_version(change->title_key) ||
             !(patch_has_kind(patch, PATH_CODE) || patch_has_kind(patch, PATH_TEST) ||
               patch_has_kind(patch, PATH_DOC))));
}

/* #20 is a hotfix on 1.4.x alone, so the next version would lose it. */
static void offer_to_default_branch(const Collector *collector, const BranchChange *own,
                                    BackportRequest request)
{
    const History *history = collector->history;

    request.is_candidate = history->policy->forward != FORWARD_ALWAYS;
    if (own->branch->rank > history->default_branch->rank &&
        !backport_fate(collector->reverts, own)->is_revert &&
        !(request.is_candidate ? is_upkeep(own->change) : change_is_chore(own->change)))
        collector_ask(collector, own->change, history->default_branch, request);
}

static bool has_what_it_undid(const Collector *collector, const Branch *branch,
                              const BackportFate *fate)
{
    FOR_EACH (const Change, undone, fate->undid)
        if (branch_has_change(collector->presences, branch, undone) &&
            !source_fate(collector->reverts, undone)->reverted_by)
            return true;
    return false;
}

/* And so would 1.5.x, which was cut later. What has reached `main` is wanted there as a gap. */
static void offer_upwards(const Collector *collector, const BranchChange *own)
{
    const History *history = collector->history;
    const BackportFate *fate = backport_fate(collector->reverts, own);
    const Change *change = own->change;
    const BackportRequest request = {
        .by = WANTED_BY_FORWARD,
        .is_candidate = true,
        .because = arena_printf(collector->arena, "it was made on %s", own->branch->name)};

    if (fate->is_undone)
        return;
    if (!branch_inherits(history->default_branch, change))
        offer_to_default_branch(collector, own, request);
    FOR_EACH (const Branch, branch, history->release_branches)
        if (succeeds(branch, own->branch) &&
            (branch->cut_step > own->branch->cut_step || is_cut_from(own->branch, branch)) &&
            !branch_inherits(branch, change) && !is_upkeep(change) &&
            !links_first(collector->reverts->links, change, history->default_branch, LINK_LANDED) &&
            (!fate->is_revert || has_what_it_undid(collector, branch, fate)))
            ask_modestly(collector, change, branch, request);
}

void collect_forward_requests(const Collector *collector)
{
    const History *history = collector->history;

    if (history->policy->forward == FORWARD_NEVER)
        return;
    FOR_EACH (const BranchChange, placed, history->backports) {
        const Change *change = placed->change;

        if (placed->branch == change->branch && history_covers(history, change) &&
            placed->branch->status == BRANCH_ACTIVE &&
            change_is_branchs_own(collector->reverts->links, change) &&
            !ask_along_flow(collector, change))
            offer_upwards(collector, placed);
    }
    /* The default branch may be in the middle of the chain. */
    FOR_EACH (const Change, source, history->sources)
        if (history_covers(history, source))
            ask_along_flow(collector, source);
}
