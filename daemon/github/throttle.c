#include "github/throttle.h"

#include "github/waits.h"

/* The token's other users, such as a repository's workflows, are left one request in this many. */
#define OTHERS_SHARE 10
/* While other repositories are polled, an import leaves them one more in this many. */
#define POLLS_SHARE 20
#define POLLING_LASTS (5 * MINUTE)

#define WRITE_GAP_MS ((uint64_t)1000)

static uint64_t after(uint64_t now, Duration seconds)
{
    return now + (uint64_t)CLAMP(seconds, 0, DAY) * 1000;
}

void throttle_clear(Throttle *throttle)
{
    g_free(throttle->rejection);
    *throttle = (Throttle){0};
}

/* X-Poll-Interval is passed over. The lists of refs send 300, and to obey it would put every
 * answer five minutes behind, for the sake of requests that end in a 304. */
static void observe_figures(Throttle *throttle, const GitHubReply *reply, uint64_t now)
{
    if (reply->rate.limit <= 0)
        return;
    throttle->rate = reply->rate;
    /* Both are cut to the second. */
    if (reply->date)
        throttle->window_end = after(now, MIN(reply->rate.reset_at - reply->date, HOUR) + 1);
}

void throttle_observe(Throttle *throttle, const HttpResponse *response, const GitHubReply *reply,
                      RetryAction action, uint64_t now)
{
    if (response->result != HTTP_ANSWERED)
        return;
    observe_figures(throttle, reply, now);

    /* Requests that were under way together are refused together, and count as one. */
    if (action == RETRY_WAIT)
        throttle->strikes += now >= throttle->paused_until || throttle->strikes == 0;
    else if (reply->outcome != REPLY_FAILED)
        throttle->strikes = 0;
    const Duration pause = waits_pause(response, action == RETRY_WAIT ? throttle->strikes : 0);
    if (pause > 0 && (response->status != HTTP_TOO_MANY_REQUESTS || action == RETRY_WAIT))
        throttle->paused_until = MAX(throttle->paused_until, after(now, pause));

    if (action == RETRY_NEW_TOKEN && now >= throttle->rejected_until) {
        throttle->rejected_until = after(now, waits_after_rejection(++throttle->rejections));
        g_free(throttle->rejection);
        throttle->rejection = g_strdup(reply->message);
    } else if (reply->outcome == REPLY_OK || reply->outcome == REPLY_NOT_MODIFIED) {
        throttle->rejections = 0;
    }
}

void throttle_note_request(Throttle *throttle, Priority priority, uint64_t now)
{
    if (priority == PRIORITY_POLL)
        throttle->polling_until = after(now, POLLING_LASTS);
}

uint64_t throttle_spent_until(const Throttle *throttle)
{
    const RateLimit *rate = &throttle->rate;

    if (!rate->limit || rate->remaining > rate->limit / OTHERS_SHARE)
        return 0;
    return rate->remaining ? throttle->window_end : throttle->paused_until;
}

uint64_t throttle_opens_at(const Throttle *throttle, Priority priority)
{
    const RateLimit *rate = &throttle->rate;
    const uint64_t opens_at = MAX(throttle->paused_until, throttle_spent_until(throttle));

    if (priority == PRIORITY_POLL ||
        rate->remaining >= rate->limit / OTHERS_SHARE + rate->limit / POLLS_SHARE)
        return opens_at;
    return MAX(opens_at, MIN(throttle->window_end, throttle->polling_until));
}

bool write_pace_take(WritePace *pace, bool is_status, uint64_t now)
{
    if (now < pace->free_at[pace->oldest] && !is_status)
        return false;
    pace->due_at = MAX(pace->due_at, now) + WRITE_GAP_MS;
    pace->free_at[pace->oldest] = now + HOUR * 1000;
    pace->oldest = (pace->oldest + 1) % WRITES_PER_HOUR;
    return true;
}

uint64_t write_pace_opens_at(const WritePace *pace)
{
    return pace->due_at - MIN(pace->due_at, (WRITE_BURST - 1) * WRITE_GAP_MS);
}
