/* Spends a few requests on each backport that nothing explains. Wanted changes are compared anyway,
 * so this finds only the backports that nobody asked for. */
#include "analysis/fetch/plan.h"
#include "analysis/history/graph.h"
#include "text/subject.h"

typedef struct {
    const Change *change;
    double score;
} Guess;

/* Each title is held against hundreds of others. */
static GArray *words_of(Plan *plan, const Change *change)
{
    GArray *words = g_hash_table_lookup(plan->words, change);

    if (!words)
        g_hash_table_insert(plan->words, (void *)change, words = subject_words(change->title_key));
    return words;
}

/* `distance` counts the merges between the two. */
static void consider(Plan *plan, Guess *best, const Change *known, const Change *other,
                     double distance, double bonus)
{
    const bool same_author = known->author && g_strcmp0(known->author, other->author) == 0;
    const double nearness = GUESS_HALF_DISTANCE / (GUESS_HALF_DISTANCE + distance);
    const double similarity = subject_similarity(words_of(plan, known), words_of(plan, other));
    Guess guess = {other,
                   bonus + GUESS_TITLE_WEIGHT * similarity +
                       (GUESS_NEARNESS_WEIGHT + same_author * GUESS_AUTHOR_WEIGHT) * nearness};

    for (guint i = 0; i < MAX_GUESSES; i++)
        if (guess.score > MAX(best[i].score, GUESS_MIN_SCORE)) {
            const Guess displaced = best[i];
            best[i] = guess;
            guess = displaced;
        }
}

static void ask_for_guesses(Plan *plan, const Guess *best)
{
    for (guint i = 0; i < MAX_GUESSES && best[i].change; i++)
        plan_ask_for_patch(plan, best[i].change);
}

/* #11 reverts #10. What lands it again names one of them, has a like title, or follows soon. */
void plan_guessed_relandings(Plan *plan, guint source_index, const Change *revert)
{
    const GPtrArray *sources = plan->history->sources;
    const Change *target = array_at(sources, source_index);
    Guess best[MAX_GUESSES] = {0};
    guint distance = 0;

    for (guint i = source_index + 1; i < sources->len && distance < RELANDING_REACH; i++) {
        const Change *later = array_at(sources, i);

        if (later != revert && !source_precedes(later, revert))
            consider(plan, best, target, later, distance++,
                     change_names(later, target) || change_names(later, revert) ? GUESS_TITLE_WEIGHT
                                                                                : 0);
    }
    ask_for_guesses(plan, best);
}

/* A claim that the patches do not support may be a wrong number. A bot names its source if it has
 * one, and a release chore has none. Nor has a fix that was merged up. */
static bool deserves_a_search(const Plan *plan, const BranchChange *backport)
{
    const Change *change = backport->change;

    if (!backport->branch || !change->patch || !change->patch->n_lines ||
        (change->pull && change_is_by_a_bot(change)) ||
        backport_fate(plan->reverts, backport)->is_revert ||
        branch_inherits(plan->history->default_branch, change))
        return false;
    FOR_EACH (const Link, link, links_of_backport(plan->reverts->links, backport))
        if (link_is_believed(link) && change_is_for_default(plan->history, link->source) &&
            !(link->claim && patches_disagree(link->source->patch, change->patch)))
            return false;
    return true;
}

/* A bundle that names nothing may hold more than its lines have shown so far. An open one may be
 * all of the default branch, aimed at the wrong base. */
static bool may_hold_more(const Links *links, const BranchChange *backport)
{
    const GPtrArray *own = links_of_backport(links, backport);
    guint unclaimed = 0;

    FOR_EACH (const Link, link, own)
        unclaimed += !link->claim;
    if (!unclaimed || !backport->change->patch)
        return false;
    if (!backport->last && own->len > 1)
        return true;

    g_autoptr(Coverage) coverage = backport_explained_lines(links, backport);
    const Overlap explained = coverage_overlap(coverage);
    return unclaimed == own->len &&
           !share_is_at_least(explained.shared, EXPLAINED_PERCENT, explained.source_lines);
}

/* A squash may drop its commits' messages, and with them their trailers. */
static bool hides_commit_messages(const BranchChange *backport)
{
    return backport->change->pull &&
           (!backport->last ||
            (array_length(backport->commits) == 1 && !backport->last->commit->fact->lists_commits));
}

static void ask_for_mentioned(Plan *plan, const BranchChange *backport)
{
    guint count = 0;

    FOR_EACH (const Named, named, backport->change->names)
        if (!named->found_in && named->change && change_is_on_default(named->change) &&
            !branch_inherits(backport->branch, named->change) && count++ < MAX_MENTIONS_FETCHED)
            plan_ask_for_patch(plan, named->change);
}

/* "Backport #20 into main", where #20 went to 1.4.x by mistake. */
static void ask_for_ports(Plan *plan)
{
    FOR_EACH (const Change, source, plan->history->sources)
        FOR_EACH (const Named, named, source->names)
            if (named->change && named->change->branch && !change_is_on_default(named->change) &&
                named->change->on_branches &&
                deserves_a_search(plan, change_at_home(named->change)))
                plan_ask_for_patch(plan, source);
}

void plan_hints_of_sources(Plan *plan)
{
    ask_for_ports(plan);
    FOR_EACH (const BranchChange, backport, plan->history->backports) {
        const bool is_searched = deserves_a_search(plan, backport);

        if (is_searched)
            ask_for_mentioned(plan, backport);
        if (backport->branch && hides_commit_messages(backport) &&
            (is_searched || may_hold_more(plan->reverts->links, backport)))
            plan_ask(plan, need_of_pull(plan->arena, backport->change, NEED_PULL_COMMITS));
    }
}

/* A backport mostly follows its source, so a merge after it is four times as far as one before. */
static void guess_sources_of(Plan *plan, const BranchChange *backport)
{
    const GPtrArray *sources = plan->history->sources;
    const int next = (int)changes_count_merged_by(sources, backport->at);
    const int end = MIN(next + GUESS_REACH_AFTER, (int)array_length(sources));
    Guess best[MAX_GUESSES] = {0};

    for (int i = MAX(next - GUESS_REACH_BEFORE, 0); i < end; i++) {
        const Change *source = array_at(sources, (guint)i);
        const Duration delay = backport->at - source->merged_at;

        if (delay >= MATCH_EARLIEST && delay <= MATCH_LATEST &&
            !branch_inherits(backport->branch, source))
            consider(plan, best, backport->change, source,
                     i < next ? next - 1 - i : GUESS_HALF_DISTANCE * (i - next + 1), 0);
    }
    ask_for_guesses(plan, best);
}

/* With a mirror, every change has been compared. */
void plan_guessed_sources(Plan *plan)
{
    if (plan->history->snapshot->has_mirror)
        return;
    FOR_EACH (const BranchChange, backport, plan->history->backports)
        if (deserves_a_search(plan, backport))
            guess_sources_of(plan, backport);
}
