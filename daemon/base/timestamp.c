#include "base/timestamp.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#define LONGEST_DURATION (36500 * DAY)

static const struct {
    char letter;
    Duration seconds;
} UNITS[] = {{'d', DAY}, {'h', HOUR}, {'m', MINUTE}, {'s', 1}};

Timestamp timestamp_now(void)
{
    return time(NULL);
}

bool timestamp_parse(const char *text, Timestamp *out, GError **error)
{
    g_autofree char *full = g_strconcat(text, strchr(text, ':') ? "" : "T00:00:00", NULL);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(full, utc);

    if (!moment)
        return error_set(error, ERROR_USAGE,
                         "'%s' is not a date: write it as 2025-01-31 or 2025-01-31T12:00:00Z",
                         text);
    *out = g_date_time_to_unix(moment);
    return true;
}

TimeText timestamp_format(Timestamp moment)
{
    const time_t seconds = (time_t)moment;
    TimeText out = {""};
    struct tm parts;

    if (gmtime_r(&seconds, &parts))
        (void)strftime(out.text, sizeof out.text, "%Y-%m-%dT%H:%M:%SZ", &parts);
    return out;
}

TimeText timestamp_format_date(Timestamp moment)
{
    TimeText out = timestamp_format(moment);

    out.text[strcspn(out.text, "T")] = '\0';
    return out;
}

bool duration_parse(const char *text, Duration *out, GError **error)
{
    char *unit = NULL;
    const guint64 count = g_ascii_strtoull(text, &unit, 10);

    unit += strspn(unit, " ");
    for (size_t i = 0; g_ascii_isdigit(text[0]) && i < G_N_ELEMENTS(UNITS); i++) {
        if (g_ascii_tolower(unit[0]) != UNITS[i].letter || unit[1])
            continue;
        if (count > (guint64)(LONGEST_DURATION / UNITS[i].seconds))
            return error_set(error, ERROR_USAGE, "'%s' is longer than a hundred years", text);
        *out = (Duration)count * UNITS[i].seconds;
        return true;
    }
    return error_set(error, ERROR_USAGE,
                     "'%s' is not a duration: write a whole number and s, m, h or d, such as 90m",
                     text);
}

TimeText duration_format(Duration duration)
{
    TimeText out;
    size_t i = 0;

    while (i + 1 < G_N_ELEMENTS(UNITS) && duration < 2 * UNITS[i].seconds)
        i++;
    g_snprintf(out.text, sizeof out.text, "%" PRId64 "%c", duration / UNITS[i].seconds,
               UNITS[i].letter);
    return out;
}
