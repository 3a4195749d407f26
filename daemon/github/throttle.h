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
/* When the quota is renewed, if only the others' share is left of it; else 0. */
uint64_t throttle_spent_until(const Throttle *throttle);
/* The earliest time at which something may be read; it may have passed. */
uint64_t throttle_opens_at(const Throttle *throttle, Priority priority);

/* GitHub's limits on writing are far below those on reading. It allows 500 writes an hour, which
 * the account's owner shares on the web. */
#define WRITES_PER_HOUR 450
/* So many may follow each other at once; after those, one a second. */
#define WRITE_BURST 5

/* Zeroed at first. */
typedef struct {
    uint64_t due_at;                   /* when the writes so far would be over, at one a second */
    uint64_t free_at[WRITES_PER_HOUR]; /* a ring: when each write will be an hour old */
    unsigned oldest;
} WritePace;

/* The earliest time for the next write; it may have passed. */
uint64_t write_pace_opens_at(const WritePace *pace);
/* Counts a write, unless the hour's are used up. That is too long to wait for. A status is always
 * written: one that stayed green would pass a release. */
bool write_pace_take(WritePace *pace, bool is_status, uint64_t now);
