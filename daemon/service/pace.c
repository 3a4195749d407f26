#include "service/pace.h"

#define REQUESTS_OF_A_WATCH 4
#define ROUNDS_OVERDUE 3
#define LONGEST_BACKOFF (15 * MINUTE)
/* A burst of changes needs some of what is left. */
#define OUR_SHARE 0.8

uint64_t pace_spacing_ms(const PollSettings *settings)
{
    return (uint64_t)(MINUTE * 1000 / settings->polls_per_minute);
}

uint64_t pace_surcharge_ms(const PollSettings *settings, int sent)
{
    const int extra = CLAMP(sent - REQUESTS_OF_A_WATCH, 0, REQUESTS_OF_A_WATCH);

    return pace_spacing_ms(settings) * (uint64_t)extra / REQUESTS_OF_A_WATCH;
}

Duration pace_round(const PollSettings *settings, unsigned n_repos)
{
    return MAX(settings->poll_interval, MINUTE * n_repos / settings->polls_per_minute);
}

Timestamp pace_overdue_at(Duration round)
{
    return timestamp_now() + ROUNDS_OVERDUE * round + MINUTE;
}

/* While half of the limit is left, a busy minute is no reason to slow down. */
static Duration affordable_interval(const RateLimit *rate, Timestamp github_time, double round_cost)
{
    if (!rate->limit || rate->remaining > rate->limit / 2)
        return 0;

    const double window = (double)CLAMP(rate->reset_at - github_time, 1, HOUR);
    const double budget = MAX(OUR_SHARE * rate->remaining, 1.0);
    return (Duration)(window * MIN(round_cost / budget, 1.0));
}

Duration pace_interval(const PollSettings *settings, const GitHubStatus *github,
                       Timestamp github_time, double round_cost)
{
    const Duration affordable = affordable_interval(&github->rate, github_time, round_cost);

    return MAX(settings->poll_interval, affordable);
}

Duration pace_after_failure(Duration interval, int failures)
{
    Duration pause = interval;

    for (int i = 1; i < failures && pause < LONGEST_BACKOFF; i++)
        pause = MIN(2 * pause, LONGEST_BACKOFF);
    return pause;
}
