/* patch/places.h: where in its file a changed line stands. A *hunk* is a run of changed lines with
 * no unchanged word between them, and its *neighbours* are the nearest lines above and below it
 * that have one. Line numbers differ between branches, but neighbours seldom do.
 *
 * A fingerprint's `places` has one packed word for each line, and then two for each hunk. */
#pragma once
#include "model/fingerprint.h"

enum {
    MOST_HUNKS = 1024, /* any further ones count as the last */
    NUMBER_SHIFT = 11,
    NO_NUMBER = 1 << (32 - NUMBER_SHIFT),
};

typedef struct {
    guint number; /* in the new file, or in the old one if it is removed; 0 if unknown */
    guint hunk;
    bool is_comment;
} Place;

static inline uint32_t place_pack(Place place)
{
    return (place.number < NO_NUMBER ? place.number : 0) << NUMBER_SHIFT | place.hunk << 1 |
           place.is_comment;
}

/* The word for a neighbour. 0 stands for none. */
static inline uint32_t place_of_neighbour(LineHash line)
{
    return (uint32_t)(line >> 32);
}

static inline guint places_count_hunks(const Fingerprint *print)
{
    return print->n_places > print->n_lines ? (guint)(print->n_places - print->n_lines + 1) / 2 : 1;
}

static inline Place place_of(const Fingerprint *print, guint index)
{
    const uint32_t word = index < print->n_places ? print->places[index] : 0;

    return (Place){word >> NUMBER_SHIFT,
                   MIN((word >> 1) % MOST_HUNKS, places_count_hunks(print) - 1), word & 1};
}

/* Its diff was not shown. One of braces alone has no line either, but its blob's has a number. */
static inline bool fingerprint_is_hidden(const Fingerprint *print)
{
    return !print->visible && !place_of(print, 0).number;
}

/* The file as the hunk found it: its neighbours and the lines that it removes, each in the form of
 * a neighbour. The caller owns the array. */
GArray *places_list_old_texts(const Fingerprint *print, guint hunk);
/* The index of a line with such a text that the file loses, or -1. */
int places_find_removal(const Fingerprint *print, uint32_t text);

/* Which hunks of two patches of one file are in the same place. */
typedef struct HunkMap HunkMap;

HunkMap *hunk_map_new(const Fingerprint *one, const Fingerprint *other);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HunkMap, g_free)

/* By how many lines and neighbours they have in common. */
typedef enum {
    NEARNESS_SAME,
    NEARNESS_ONE_LINE,
    NEARNESS_NONE,
} Nearness;

Nearness hunks_nearness(const HunkMap *map, guint one, guint other);
/* Whether they have a line or a neighbour in common, other than `except`. Where a
 * patch shows no neighbour, its whole file is one place. */
bool hunks_meet(const HunkMap *map, guint one, guint other, LineHash except);
