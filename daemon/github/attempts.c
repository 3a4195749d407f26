#include "github/attempts.h"

#include "github/paging.h"
#include "github/waits.h"

/* A fault that passes should not cost a walk its large pages. This still leaves tries enough to
 * get down to a single item. */
#define FAILURES_AT_FULL_SIZE 3
/* A limit that outlasts so many waits is a failure, which an operator must hear of. */
#define MAX_LIMITED 16

static bool move_to(Attempts *attempts, char *url)
{
    if (!url)
        return false;
    g_free(attempts->url);
    attempts->url = url;
    return true;
}

static bool retry(Attempts *attempts, GitHubReply *reply)
{
    if (++attempts->failures < ATTEMPTS_MAX_FAILURES) {
        attempts->delay_ms = waits_retry_ms(attempts->failures);
        return true;
    }
    g_autofree char *message = reply->message;
    reply->message = g_strdup_printf("%s (tried %u times)", message, attempts->failures);
    return false;
}

bool attempts_continue(Attempts *attempts, RetryAction action, GitHubReply *reply, int page_size)
{
    attempts->delay_ms = 0;
    switch (action) {
    case RETRY_WAIT:
        return ++attempts->limited < MAX_LIMITED;
    case RETRY_ONCE:
        return attempts->failures == 0 && retry(attempts, reply);
    case RETRY_AS_IS:
        return retry(attempts, reply);
    case RETRY_LIGHTEN:
        if (attempts->failures + 1 >= FAILURES_AT_FULL_SIZE)
            move_to(attempts, paging_shrink(attempts->url, page_size));
        return retry(attempts, reply);
    case RETRY_SHRINK:
        return move_to(attempts, paging_shrink(attempts->url, page_size));
    case RETRY_FOLLOW:
        return move_to(attempts, ++attempts->redirects <= ATTEMPTS_MAX_REDIRECTS
                                     ? g_steal_pointer(&reply->next_url)
                                     : NULL);
    default:
        return false;
    }
}
