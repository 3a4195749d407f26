/* patch/fingerprint.h: reduces a changed file to the hashes of its changed lines, and their places.
 * Fingerprints are stored, so the hash is part of the database's format. */
#pragma once
#include "model/fingerprint.h"
#include "model/git.h"

/* Lines with no letter, digit or `_` are left out. The caller owns the result. */
Fingerprint *fingerprint_file(const ChangedFile *file);

/* Of a line's text, without the sign that a diff puts before it. */
LineHash line_hash(const char *start, const char *end, bool added);
/* An added line that opens a conflict. */
LineHash line_hash_of_conflict(void);
/* Tells a file's line from the same in another file. */
uint32_t line_key(const char *path, LineHash line);

/* For indexes. It keeps the order of different texts, and tells a line from its opposite. */
static inline uint32_t line_shorten(LineHash line)
{
    return (uint32_t)(line >> 32) ^ (uint32_t)(line & 3);
}

/* How many of the ascending lines are below `line`. The analysis spends most of its time here, and
 * bsearch() takes five times as long. */
static inline guint lines_before(const LineHash *lines, size_t count, LineHash line)
{
    const LineHash *low = lines;

    for (size_t left = count; left > 1; left -= left / 2)
        low += low[left / 2 - 1] < line ? left / 2 : 0;
    return (guint)(low - lines) + (count && *low < line);
}

typedef struct {
    guint first, count;
} LineRange;

LineRange fingerprint_find(const Fingerprint *print, LineHash line);
/* How much more often the file has `line` than its opposite: 0 for one that it only moves. */
int fingerprint_net(const Fingerprint *print, LineHash line);
