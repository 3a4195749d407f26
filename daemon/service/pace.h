/* service/pace.h: how long to wait between polls. Pure. */
#pragma once
#include "github/client.h"

/* The least time between the starts of any two polls, for GitHub's secondary limit. */
uint64_t pace_spacing_ms(const PollSettings *settings);
/* What a poll that has sent so many requests adds to that. An import does not hold up the rest. */
uint64_t pace_surcharge_ms(const PollSettings *settings, int sent);
/* From one poll of a repository to its next, while the quota lasts. */
Duration pace_round(const PollSettings *settings, unsigned n_repos);
/* When a poll that is due a round from now is so late that `check` stops trusting the daemon. */
Timestamp pace_overdue_at(Duration round);

/* Between two polls of one repository: `poll_interval`, or as much more as makes the rate limit
 * last. `round_cost` is how many requests are charged when every repository is polled once. */
Duration pace_interval(const PollSettings *settings, const GitHubStatus *github,
                       Timestamp github_time, double round_cost);

/* After the `failures`-th failed poll in a row. GitHub punishes a client that keeps asking for
 * what it was refused. */
Duration pace_after_failure(Duration interval, int failures);
