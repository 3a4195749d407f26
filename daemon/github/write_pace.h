/* github/write_pace.h: GitHub's limits on writing, which are far below those on reading.
 * Times are milliseconds on the loop's monotonic clock. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* GitHub allows 500, which the account's owner shares on the web. */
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
/* Counts a write, unless the hour's are used up. That is too long to wait for. */
bool write_pace_take(WritePace *pace, uint64_t now);
