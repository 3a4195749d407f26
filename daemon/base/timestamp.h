/* base/timestamp.h: moments and durations, in whole seconds. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

typedef int64_t Timestamp; /* since the Unix epoch; 0 is "none", and NULL in the database */
typedef int64_t Duration;

#define MINUTE ((Duration)60)
#define HOUR (60 * MINUTE)
#define DAY (24 * HOUR)

/* Returned by value, so that it can stand in a printf's arguments. */
typedef struct {
    char text[32];
} TimeText;

/* The local clock. Ages of PRs and branches go by GitHub's instead. */
Timestamp timestamp_now(void);
/* ISO 8601: a date, or a date and time, in UTC unless it says otherwise. */
MUST_USE bool timestamp_parse(const char *text, Timestamp *out, GError **error);
TimeText timestamp_format(Timestamp moment);      /* 2025-10-07T09:30:00Z */
TimeText timestamp_format_date(Timestamp moment); /* 2025-10-07 */

/* A whole number and one of the units s, m, h and d. */
MUST_USE bool duration_parse(const char *text, Duration *out, GError **error);
/* Rounded down to a unit that suits its size: 45s, 12m, 30h, 9d. */
TimeText duration_format(Duration duration);
