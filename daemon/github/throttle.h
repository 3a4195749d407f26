/* github/throttle.h: what GitHub has said about one account, and when it may next be sent.
 * Times are milliseconds on the loop's monotonic clock. */
#pragma once
#include "github/response_check.h"

/* Zeroed at first, and when the token or the server changes. */
typedef struct {
    RateLimit rate;
    uint64_t window_end;    /* when `rate` is renewed */
    uint64_t paused_until;  /* nothing is sent before this */
    unsigned strikes;       /* limited responses in a row */
    uint64_t polling_until; /* until then, imports leave a part of the limit to polls */

    /* GitHub locks out an account that keeps sending a bad token, with its good ones too. */
    uint64_t rejected_until; /* until then, requests get `rejection` without being sent */
    unsigned rejections;
    char *rejection;
} Throttle;

void throttle_clear(Throttle *throttle);
/* Takes in a response, with the reply and the action that were read from it. */
void throttle_observe(Throttle *throttle, const HttpResponse *response, const GitHubReply *reply,
                      RetryAction action, uint64_t now);
void throttle_note_request(Throttle *throttle, Priority priority, uint64_t now);
/* The earliest time at which a request may be sent; it may have passed. */
uint64_t throttle_opens_at(const Throttle *throttle, Priority priority);
