/* Which branches are still worked on, and so how far back the past must be read. */
#include "analysis/history/build.h"
#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "text/rules.h"

static Timestamp last_request_for(const History *history, const Branch *branch)
{
    Timestamp latest = 0;

    FOR_EACH (const WrittenRequest, written, history->written_requests) {
        const Change *change = written->change;

        if (written->branch == branch && !written->skips &&
            !branch_inherits(history, branch, change))
            latest =
                MAX(latest, written->request.at ? written->request.at : change->pull->created_at);
    }
    return latest;
}

static bool is_highest_line(const History *history, const Branch *branch)
{
    FOR_EACH (const Branch, other, history->release_branches)
        if (other->version.n_parts)
            return other == branch;
    return false;
}

static void retire_if_quiet(History *history, Branch *branch)
{
    if (is_highest_line(history, branch) || rule_is_exact(branch->rule) || !branch->head)
        return;

    const Timestamp retires_at =
        MAX(branch->head->fact->committed_at, last_request_for(history, branch)) +
        history->policy->retire_after;
    if (retires_at <= history->snapshot->now)
        branch->status = BRANCH_RETIRED;
    else
        history_changes_at(history, retires_at);
}

static bool was_released(const Branch *branch, bool under_its_own_name)
{
    FOR_EACH (const Release, release, branch->releases)
        if (release->is_final &&
            (!under_its_own_name || (release->version.n_parts == branch->version.n_parts &&
                                     version_is_on_line(&release->version, &branch->version))))
            return true;
    return false;
}

/* release-1.2 was released, and has had no commit since release-1.3 was cut. Or release/1.4.2 is
 * for one release, and v1.4.2 is tagged. */
static bool has_ended(const History *history, const Branch *branch)
{
    const Branch *next = NULL;

    FOR_EACH (const Branch, other, history->release_branches)
        if (branch_is_newer_line(other, branch))
            next = other;
    if (branch->version.n_parts >= 3 && was_released(branch, true))
        return true;
    return next && branch->head && was_released(branch, false) &&
           branch->head->fact->committed_at <= next->cut_at;
}

bool branch_is_newer_line(const Branch *branch, const Branch *older)
{
    return branch->version.n_parts && older->version.n_parts &&
           g_str_equal(branch->version.family, older->version.family) &&
           version_compare(&branch->version, &older->version) > 0;
}

/* For a branch whose line does not meet the default branch's in what was read. Returns 0 if
 * reading further back would not help. */
static Timestamp guess_cut_date(const History *history, Branch *branch, const LookupFact *base)
{
    const Timestamp read_since = history->snapshot->read_since;

    if (!base->answer)
        return 0;
    if (!read_since || base->answer_at < read_since) {
        branch->cut_sha = base->answer;
        branch->cut_at = base->answer_at;
        return base->answer_at;
    }
    /* One branch was merged into the other, so their last common commit is not the cut. */
    if ((branch->head && !line_breaks_off_at(branch->head)) || read_since <= 1)
        return 0;
    return MAX(1, read_since - MAX(CUT_SEARCH_STEP, history->snapshot->now - read_since));
}

/* It only moves back, so that nothing stored falls out of sight. */
static void set_read_since(History *history)
{
    /* A request for a quiet branch keeps it active, so those of that period must be seen. */
    const Timestamp recent = MAX(1, history->snapshot->now - history->policy->retire_after);
    Timestamp since = history->release_branches ? history->snapshot->now : recent;
    bool knows_every_cut = true;

    FOR_EACH (Branch, branch, history->release_branches) {
        const LookupFact *base = history_answer(history, need_of_merge_base(branch));
        Timestamp cut_at = branch->status == BRANCH_ACTIVE ? branch->cut_at : 0;

        if (branch->status == BRANCH_ACTIVE && !branch->cut_step) {
            knows_every_cut &= base != NULL;
            cut_at = base ? guess_cut_date(history, branch, base) : 0;
        }
        since = MIN(since, cut_at ? cut_at : recent);
    }
    if (history->policy->since)
        since = history->policy->since;
    else if (!knows_every_cut)
        return;
    if (!history->read_since || since < history->read_since)
        history->read_since = since;
}

void activity_decide(History *history)
{
    FOR_EACH (Branch, branch, history->release_branches)
        retire_if_quiet(history, branch);
    set_read_since(history);
    FOR_EACH (Branch, branch, history->release_branches)
        branch->has_ended = has_ended(history, branch);
}
