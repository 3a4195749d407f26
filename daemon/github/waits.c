#include "github/waits.h"

#include <string.h>

/* GitHub's windows last an hour. A header that asks for more is wrong, and must not silence us. */
#define LONGEST_PAUSE (HOUR + MINUTE)
#define LONGEST_GUESS (15 * MINUTE)
#define FIRST_RETRY_MS 100
#define LONGEST_RETRY_MS 30000

static Duration doubled(Duration first, unsigned times)
{
    return MIN(first << (CLAMP(times, 1, 16) - 1), LONGEST_GUESS);
}

RateLimit waits_rate_limit(const HttpResponse *response)
{
    const int64_t limit = http_header_number(response, "x-ratelimit-limit");
    const int64_t remaining = http_header_number(response, "x-ratelimit-remaining");
    const int64_t reset_at = http_header_number(response, "x-ratelimit-reset");

    if (limit <= 0 || remaining < 0)
        return (RateLimit){0};
    return (RateLimit){(int)MIN(limit, G_MAXINT), (int)MIN(remaining, G_MAXINT), MAX(reset_at, 0)};
}

static bool is_spent(const HttpResponse *response)
{
    return http_header_number(response, "x-ratelimit-remaining") == 0;
}

bool waits_is_limited(Endpoint endpoint, const HttpResponse *response, const char *complaint)
{
    const bool says_so = is_spent(response) || strcasestr(complaint, "rate limit") ||
                         strcasestr(complaint, "abuse detection");

    if (response->status == 422)
        return strcasestr(complaint, "submitted too quickly") != NULL;
    /* These two also answer 429 when git is under load. */
    if (response->status == HTTP_TOO_MANY_REQUESTS)
        return says_so || (endpoint != ENDPOINT_COMMITS && endpoint != ENDPOINT_COMMIT_FILES);
    return response->status == HTTP_FORBIDDEN && (says_so || http_header(response, "retry-after"));
}

/* Seconds from the response's date to `moment`; -1 if either is unknown. */
static Duration time_until(const HttpResponse *response, Timestamp moment)
{
    const Timestamp date = http_header_date(response, "date");

    return date > 0 && moment > 0 ? MAX(moment - date, 0) : -1;
}

/* The wait that the headers ask for; -1 if they name none. */
static Duration announced_pause(const HttpResponse *response)
{
    if (response->status >= 400 && http_header(response, "retry-after")) {
        const Duration seconds = http_header_number(response, "retry-after");
        return seconds >= 0 ? seconds
                            : time_until(response, http_header_date(response, "retry-after"));
    }
    return is_spent(response)
               ? time_until(response, http_header_number(response, "x-ratelimit-reset"))
               : -1;
}

Duration waits_pause(const HttpResponse *response, unsigned strikes)
{
    const Duration announced = announced_pause(response);

    if (announced > 0)
        return MIN(announced, LONGEST_PAUSE);
    if (strikes == 0)
        return 0;
    /* A limit that should be over by now is probed soon; one with no end given, after a minute. */
    return doubled(announced == 0 ? 1 : MINUTE, strikes);
}

uint64_t waits_retry_ms(unsigned failures)
{
    uint64_t pause = FIRST_RETRY_MS;

    for (unsigned i = 1; i < failures && pause < LONGEST_RETRY_MS; i++)
        pause = pause * 5 / 3;
    return MIN(pause, LONGEST_RETRY_MS);
}

Duration waits_after_rejection(unsigned rejections)
{
    return doubled(5, rejections);
}
