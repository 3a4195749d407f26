#include "analysis/presence/presence.h"

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "analysis/history/pull_commits.h"
#include "analysis/presence/doubts.h"
#include "base/names.h"

struct Presences {
    TallyInputs in;
    GPtrArray *all;
    PairMap *by_change;
};

/* A branch that took in both #10 and its revert does not have #10. */
static bool has_by_descent(const TallyInputs *in, const Change *source, const Branch *branch)
{
    const Change *revert = source_fate(in->reverts, source)->reverted_by;

    return branch_inherits(branch, source) && !reverts_taken_out_by(in->reverts, source, branch) &&
           !(revert && branch_inherits(branch, revert));
}

static Reach reach_of(const TallyInputs *in, const Link *link, const Step *step)
{
    const Change *backport = link->backport->change;
    bool is_alone = true;

    if (!step->placed)
        return REACH_FILE;
    if (!link_names_source(link))
        return REACH_HUNK;
    FOR_EACH (const Link, other, links_of_backport(in->reverts->links, link->backport))
        is_alone &= other == link || other->relanding || link->relanding || !link_is_firm(other);
    if (is_alone && !change_is_chore(backport))
        return REACH_PATCH;
    return link_is_only_listed(link) ? REACH_HUNK : REACH_FILE;
}

static void add_arrival(GPtrArray *arrivals, Arrival arrival)
{
    g_ptr_array_add(arrivals, g_memdup2(&arrival, sizeof arrival));
}

/* `links` is of Link. `own` is the source's own commit, and may be NULL. */
static void count_lines(const TallyInputs *in, Presence *presence, const GPtrArray *links,
                        const Step *own)
{
    g_autoptr(GPtrArray) arrivals = g_ptr_array_new_with_free_func(g_free);

    /* What landed again may have been mended, and stands for the first landing. */
    const Change *source = !own && presence->link && presence->link->relanding
                               ? presence->link->relanding
                               : presence->source;

    if (!source->patch)
        return;
    if (own)
        add_arrival(arrivals, (Arrival){own, REACH_FILE});
    FOR_EACH (const Link, link, links) {
        const Step *step = timeline_step(in->timeline, link->backport);

        if (!step)
            return;
        add_arrival(arrivals, (Arrival){step, reach_of(in, link, step)});
    }

    const Tally *lines = &presence->lines;
    presence->lines = tally_lines(in, source, presence->branch, arrivals);
    if (lines->removed_by)
        presence->removed_by = lines->removed_by->change;
    if (lines->code)
        presence->fidelity = lines->lacking    ? FIDELITY_INCOMPLETE
                             : lines->replaced ? FIDELITY_ADAPTED
                                               : FIDELITY_IDENTICAL;
}

/* Whether the row should describe `link` rather than the earlier one. */
static bool supersedes(const Link *link, const Link *earlier, guint new_lines)
{
    if (link->evidence == EVIDENCE_MANUAL || earlier->evidence == EVIDENCE_MANUAL)
        return link->evidence == EVIDENCE_MANUAL;
    if (!link->claim != !earlier->claim && !new_lines)
        return link->claim != NULL;
    return new_lines > 0 || link->picks_one_commit || (earlier->said_partial && link->claim);
}

static const Link *choose_link(const GPtrArray *carriers)
{
    const Link *chosen = array_at(carriers, 0);
    const Patch *patch = array_length(carriers) > 1 ? chosen->source->patch : NULL;
    g_autoptr(Coverage) coverage = patch ? coverage_new(patch) : NULL;

    FOR_EACH (const Link, link, carriers)
        if (supersedes(link, chosen,
                       patch ? coverage_add(coverage, link->backport->change->patch, DIRECTION_SAME)
                             : 0))
            chosen = link;
    return chosen;
}

static bool says_it_reverts_a_part(const Change *change, const Presence *presence)
{
    FOR_EACH (const Named, named, change->names) {
        bool names_it = named->change == presence->source;

        FOR_EACH (const Link, link, presence->carriers)
            names_it |= named->change == link->backport->change;
        if (names_it && named->reference->kind == REFERENCE_REVERT && named->reference->partial)
            return true;
    }
    return false;
}

/* Words, a person's link and a release each accept what was lacking by then, and no later loss. */
static bool is_accepted(const Presence *presence, bool by_a_release)
{
    const Link *last = array_last(presence->carriers);
    const BranchCommit *arrival = last ? last->backport->last : presence->merge;
    bool is_spoken_of = false;

    FOR_EACH (const Link, link, presence->carriers)
        is_spoken_of |= link->said_partial;
    FOR_EACH (const Step, loss, presence->lines.removers)
        if (!(by_a_release && loss->commit->tag) && !presence_is_vouched_for(presence, loss) &&
            !says_it_reverts_a_part(loss->change, presence))
            return false;
    return array_length(presence->lines.lacking) == presence->lines.lost || is_spoken_of ||
           presence_is_vouched_for(presence, NULL) || !arrival ||
           (by_a_release && (presence->was_released_so || arrival->tag));
}

static TrialAnswer find_trial(const TallyInputs *in, const Change *source, const Branch *branch)
{
    const char *pick =
        in->history->snapshot->has_mirror ? change_pick(in->arena, in->history, source) : NULL;
    const LookupFact *trial =
        pick ? history_answer(in->history, need_of_trial_pick(in->arena, branch, pick)) : NULL;

    return trial ? NAME_INDEX(TRIAL_ANSWER_NAMES, trial->answer) : TRIAL_ANSWER_COUNT;
}

static Presence start(const TallyInputs *in, const Change *source, const Branch *branch)
{
    return (Presence){.source = source,
                      .branch = branch,
                      .state = has_by_descent(in, source, branch) ? STATE_INHERITED : STATE_MISSING,
                      .rule = RULE_COUNT,
                      .removed_by = reverts_taken_out_by(in->reverts, source, branch),
                      .trial = TRIAL_ANSWER_COUNT,
                      .fidelity = FIDELITY_COUNT};
}

/* A branch that was cut between #10's revert and its return has only what it picks of it. */
static bool may_have_left_before_cut(const TallyInputs *in, const Presence *presence)
{
    const SourceFate *fate = source_fate(in->reverts, presence->source);

    FOR_EACH (const Reversal, reversal, fate->reversals)
        if (branch_inherits(presence->branch, reversal->revert))
            return true;
    return fate->reverts != NULL;
}

/* All of them, for all we know, if the merge was not read. */
static guint count_merged_lines(const TallyInputs *in, const Patch *patch,
                                const BranchCommit *merge)
{
    const Step *step = timeline_merge(in->timeline, merge);

    return patch_overlap(patch, step ? step->patch : patch, DIRECTION_SAME).shared_code;
}

/* 3.x is merged into 4.x, which leaves out what it has no use for, and is released so. 5.x, which
 * merges 4.x, could get no more. */
static bool was_released_so(const TallyInputs *in, const Presence *presence)
{
    const Change *source = presence->source;

    if (!presence->lines.lacking || !presence->merge || presence->carriers ||
        !source->branch->merges_up)
        return false;
    FOR_EACH (const Branch, branch, in->history->branches) {
        const BranchCommit *merge = branch_merge_of(branch, source);

        if (merge && merge->tag && branch_holds(presence->branch, merge->commit) &&
            count_merged_lines(in, source->patch, merge) <=
                count_merged_lines(in, source->patch, presence->merge))
            return true;
    }
    return false;
}

/* For what carriers or descent put there. */
static void weigh_code(const TallyInputs *in, Presence *presence)
{
    const Change *source = presence->source;
    const Step commit = {source, source->patch,
                         .position = branch_inherits_at(presence->branch, source)};
    const Step *own = NULL;

    if (presence->state == STATE_INHERITED &&
        !(presence->carriers && may_have_left_before_cut(in, presence))) {
        presence->merge = branch_merge_of(presence->branch, source);
        own = timeline_merge(in->timeline, presence->merge);
        own = own ? own : &commit;
    }
    presence->link = choose_link(presence->carriers);
    presence->state = presence->carriers ? STATE_DONE : STATE_INHERITED;
    count_lines(in, presence, presence->carriers, own);
    /* Its commit has all of its lines, but nobody has seen what the merge made of them. */
    if (own == &commit && presence->merge && !presence->carriers &&
        presence->fidelity == FIDELITY_IDENTICAL)
        presence->fidelity = FIDELITY_COUNT;
    presence->was_released_so = was_released_so(in, presence);
    presence->is_excused = is_accepted(presence, false);
    presence->is_accepted = is_accepted(presence, true);
}

static void apply_doubt(const TallyInputs *in, Presence *presence)
{
    const bool was_coincidence = presence_was_coincidence(in, presence);
    const LinkRule rule = was_coincidence ? RULE_COUNT : presence_find_doubt(in, presence);

    if (rule == RULE_COUNT && !was_coincidence)
        return;
    FOR_EACH (const Link, link, presence->carriers)
        link_set_rule(in->reverts->links, link, rule, presence->removed_by);
    if (was_coincidence) {
        const TrialAnswer trial = presence->trial;

        *presence = start(in, presence->source, presence->branch);
        presence->trial = trial;
        return;
    }
    presence->rule = rule;
    presence->state = rule == RULE_REVERTED ? STATE_REVERTED : STATE_LIKELY;
}

/* For what is not there: whether it once was, or something looks like it. */
static void describe_absence(const TallyInputs *in, Presence *presence)
{
    const Links *links = in->reverts->links;
    const Link *reverted = links_last(links, presence->source, presence->branch, LINK_REVERTED);
    const Link *likely = links_last(links, presence->source, presence->branch, LINK_LIKELY);
    const Change *revert = reverts_taken_out_by(in->reverts, presence->source, presence->branch);

    presence->had_arrived = presence->state == STATE_REVERTED || reverted ||
                            (revert && revert->branch == presence->branch);
    if (presence->had_arrived || revert) {
        presence->state = STATE_REVERTED;
        presence->link = reverted;
        if (presence->rule != RULE_REVERTED)
            presence->removed_by = revert ? revert : reverted->cause;
    } else if (likely && presence->state != STATE_LIKELY) {
        presence->state = STATE_LIKELY;
        presence->link = likely;
    } else if (presence->state != STATE_LIKELY) {
        presence->link = NULL;
    }
}

/* The mirror shows all of its code at the head. Conflict markers hold the fix's lines too. */
static void believe_tree(Presence *presence)
{
    if (presence->trial != TRIAL_PRESENT || presence->rule == RULE_CONFLICT_MARKERS)
        return;
    if (presence->state != STATE_DONE && presence->state != STATE_INHERITED) {
        presence->state = STATE_DONE;
        presence->is_by_tree = true;
        presence->link = NULL;
    }
    presence->lines = (Tally){0};
    presence->removed_by = NULL;
    if (presence->fidelity == FIDELITY_INCOMPLETE)
        presence->fidelity = FIDELITY_IDENTICAL;
}

static void finish(const TallyInputs *in, Presence *presence)
{
    if (presence->state != STATE_DONE && presence->state != STATE_INHERITED)
        describe_absence(in, presence);
    believe_tree(presence);
    presence->is_partial = presence->fidelity == FIDELITY_INCOMPLETE ||
                           (presence->link && presence->link->said_partial);
}

static void add_presence(Presences *presences, const Change *source, const Branch *branch)
{
    const TallyInputs *in = &presences->in;
    const GPtrArray *links = links_on_branch(in->reverts->links, source, branch);
    Presence presence = start(in, source, branch);

    FOR_EACH (const Link, link, links)
        if (link->status == LINK_LANDED)
            arena_append(in->arena, &presence.carriers, link);
    if (presence.carriers || presence.state == STATE_INHERITED)
        weigh_code(in, &presence);
    /* Thousands are like this: the branch had it at its cut, and has left it alone. */
    if (!array_length(links) && !presence.merge && !presence.removed_by)
        return;

    presence.trial = find_trial(in, source, branch);
    if (presence.state != STATE_MISSING)
        apply_doubt(in, &presence);
    finish(in, &presence);

    const Presence *stored = arena_copy(in->arena, &presence, sizeof presence);
    arena_append(in->arena, &presences->all, stored);
    pair_map_put(presences->by_change, source, branch, stored);
}

static void add_on_each_branch(Presences *presences, const Change *source)
{
    const TallyInputs *in = &presences->in;
    const Links *links = in->reverts->links;
    const bool has_links = links_of_source(links, source);

    FOR_EACH (const Branch, branch, in->history->branches)
        if ((has_links && array_length(links_on_branch(links, source, branch))) ||
            (branch != source->branch && branch_inherits(branch, source)))
            if (!pair_map_get(presences->by_change, source, branch))
                add_presence(presences, source, branch);
}

const Presences *presences_find(Arena *arena, const History *history, const Reverts *reverts)
{
    Presences *presences =
        ARENA_NEW(arena, Presences,
                  .in = {arena, history, reverts, timeline_new(arena, history, reverts->links)},
                  .by_change = pair_map_new(arena));

    FOR_EACH (const Change, source, history->sources)
        add_on_each_branch(presences, source);
    FOR_EACH (const BranchChange, placed, history->backports)
        if (placed->branch == placed->change->branch)
            add_on_each_branch(presences, placed->change);
    /* What has not landed may have been backported all the same. */
    FOR_EACH (const Link, link, links_all(reverts->links))
        if (link->backport->branch &&
            !pair_map_get(presences->by_change, link->source, link->backport->branch))
            add_presence(presences, link->source, link->backport->branch);
    return presences;
}

const GPtrArray *presences_all(const Presences *presences)
{
    return presences->all;
}

Presence presence_of(const Presences *presences, const Change *source, const Branch *branch)
{
    const Presence *stored = pair_map_get(presences->by_change, source, branch);
    if (stored)
        return *stored;

    Presence presence = start(&presences->in, source, branch);
    if (presence.state == STATE_MISSING)
        presence.trial = find_trial(&presences->in, source, branch);
    finish(&presences->in, &presence);
    return presence;
}

Presence presence_by_link(const Presences *presences, const Link *link)
{
    Presence whole = presence_of(presences, link->source, link->backport->branch);
    Presence alone = start(&presences->in, link->source, link->backport->branch);
    g_autoptr(GPtrArray) links = array_copy(link->status == LINK_OPEN ? whole.carriers : NULL);
    Presence *presence = array_has(whole.carriers, link) ? &whole : &alone;

    g_ptr_array_add(links, (void *)link);
    presence->link = link;
    if (link->status == LINK_OPEN) {
        const Step *step = timeline_step(presences->in.timeline, link->backport);

        count_lines(&presences->in, &alone, links, NULL);
        if (step_leaves_markers(&presences->in, &alone, step))
            alone.rule = RULE_CONFLICT_MARKERS;
    }
    presence->is_partial = presence->fidelity == FIDELITY_INCOMPLETE || link->said_partial;
    return *presence;
}

State presence_state(const Presences *presences, const Change *source, const Branch *branch)
{
    const Presence *stored = pair_map_get(presences->by_change, source, branch);

    if (!stored)
        return has_by_descent(&presences->in, source, branch) ? STATE_INHERITED : STATE_MISSING;
    return stored->is_by_tree ? STATE_MISSING : stored->state;
}

bool branch_has_change(const Presences *presences, const Branch *branch, const Change *source)
{
    return presence_state(presences, source, branch) <= STATE_INHERITED;
}

const Change *branch_lacks_file(const Presences *presences, const Branch *branch,
                                const Change *source, const char *path)
{
    return tally_find_lacked_adder(&presences->in, source, branch, path);
}

bool presence_is_rewritten(const Presence *presence)
{
    return presence->fidelity == FIDELITY_ADAPTED && !presence->lines.came &&
           presence->lines.stood_in;
}

bool presence_is_mostly_unlike(const Presence *presence)
{
    return presence->lines.came * 2 < presence->lines.code - presence->lines.obsolete;
}
