#include "base/nearest.h"

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* Longer texts are not names, and would cost quadratic time. */
enum {
    LONGEST_NAME = 255
};

static bool same(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Levenshtein's distance, with the swap of two neighbours as one edit. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_NAME + 1] = {0};

    for (size_t j = 0; j <= b_length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];

        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + !same(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

const char *nearest_name(const char *typed, const char *const *names, size_t count)
{
    const size_t typed_length = strlen(typed);
    const char *nearest = NULL;
    size_t least = SIZE_MAX;

    for (size_t i = 0; i < count; i++) {
        const size_t length = strlen(names[i]);
        const size_t longer = MAX(typed_length, length);
        if (longer > LONGEST_NAME)
            continue;

        const size_t distance = edit_distance(typed, typed_length, names[i], length);
        if (distance < least && 2 * distance <= longer) {
            least = distance;
            nearest = names[i];
        }
    }
    return nearest;
}

char *nearest_hint(const char *typed, const GPtrArray *names)
{
    const char *nearest = nearest_name(typed, (const char *const *)names->pdata, names->len);

    return nearest ? g_strdup_printf("; did you mean '%s'?", nearest) : g_strdup("");
}
