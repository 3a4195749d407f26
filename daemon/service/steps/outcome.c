/* The end of every poll: SETTLE records how it went and opens or resolves alerts, and REPORT tells
 * the log. They are two transactions, so the log never speaks of an alert that is not stored. */
#include "service/alert_lines.h"
#include "service/pace.h"
#include "service/poll_order.h"
#include "store/alerts.h"

/* A first sync can find years of backlog, which is for `backportd missing`, not for the log. */
enum {
    MOST_ALERTS_OF_A_FIRST_SYNC = 20,
    SCATTER = 1117, /* seconds; it has no factor in common with half an hour */
};

/* The list of PRs may show a change later than that of issues does. */
static Timestamp quiet_until(const PollState *poll)
{
    const Timestamp changed_at = MAX(poll->newest_issue, poll->newest_pull);

    if (poll->failure || !poll->newest_issue || poll->repo->issues_due_at ||
        poll->github_time - changed_at < LISTING_LAG)
        return 0;
    /* Each at another time, or a whole round would be of whole polls. */
    const Duration early = poll->repo->id * SCATTER % (WHOLE_POLL_INTERVAL / 2);
    return poll->is_whole ? timestamp_now() + WHOLE_POLL_INTERVAL - early : poll->repo->quiet_until;
}

static bool record_poll(const PollState *poll, GError **error)
{
    const RateLimit rate = github_client_status(poll->tools->client, poll->repo->name).rate;
    const PollRecord record = {
        .failure = poll->failure ? poll->failure->message : NULL,
        .fresh_at = poll->fresh_at,
        .rate_limit = rate.limit,
        .rate_remaining = rate.remaining,
        .rate_reset_at = rate.reset_at,
        .quiet_until = quiet_until(poll),
        .overdue_at = poll->tools->polls_once ? 0 : pace_overdue_at(poll->tools->round)};

    return store_record_poll(poll->store, poll->repo->id, &record, error);
}

static bool settle_failure(const PollState *poll, GError **error)
{
    g_autofree char *message =
        g_strdup_printf("%s cannot be read: %s", poll->repo->name, poll->failure->message);

    return store_open_sync_alert(poll->store, poll->repo->id, message, poll->github_time, error);
}

static bool settle_success(PollState *poll, GError **error)
{
    const RepoId repo = poll->repo->id;

    if (!store_resolve_sync_alert(poll->store, repo, "recovered", poll->github_time, error) ||
        !store_settle_alerts(poll->store, repo, error))
        return false;
    poll->has_summary = !poll->repo->is_imported;
    return !poll->has_summary ||
           store_summarize_import(poll->store, repo, MOST_ALERTS_OF_A_FIRST_SYNC, &poll->summary,
                                  error);
}

static StepResult settle(PollState *poll, GError **error)
{
    return step_done_if(record_poll(poll, error) && (poll->failure ? settle_failure(poll, error)
                                                                   : settle_success(poll, error)));
}

static StepResult report(PollState *poll, GError **error)
{
    if (!store_tell_alerts(poll->store, poll->repo->id, log_alert, error))
        return STEP_FAILED;
    if (poll->has_summary)
        log_import_summary(poll->repo->name, &poll->summary);
    poll->has_summary = false;
    return STEP_DONE;
}

const Step STEP_SETTLE = {"settling alerts", settle, NULL};
const Step STEP_REPORT = {"logging alerts", report, NULL};
const Step STEP_REPORT_WRITES = {"logging alerts", report, NULL};
