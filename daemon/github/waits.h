/* github/waits.h: how long to hold back. A moment that GitHub names is measured against the Date
 * header of the same response, so the local clock plays no part. */
#pragma once
#include "github/reply.h"
#include "net/http.h"

/* Zeroed if the response has no figures. */
RateLimit waits_rate_limit(const HttpResponse *response);

/* Whether a rate limit is why the request was refused. `complaint` is the body's message. */
bool waits_is_limited(Endpoint endpoint, const HttpResponse *response, const char *complaint);

/* How long the whole token must rest after `response`; 0 if it need not. `strikes` counts the
 * responses in a row that were limited, this one included. */
Duration waits_pause(const HttpResponse *response, unsigned strikes);

/* Milliseconds before the next try of a request that has failed so many times. */
uint64_t waits_retry_ms(unsigned failures);

/* How long not to send a token that has been rejected so many times in a row. */
Duration waits_after_rejection(unsigned rejections);
