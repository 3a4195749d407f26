#include "patch/places.h"

#include "patch/fingerprint.h"

#define SEVERAL UINT32_MAX

struct HunkMap {
    guint width;       /* 0 if the file is one place */
    uint32_t shared[]; /* for each pair of hunks: the line that they share, 0, or SEVERAL */
};

/* A line or a neighbour of a hunk. */
typedef struct {
    uint32_t text, hunk;
} Mark;

static Mark mark_at(const Fingerprint *print, guint i)
{
    return i < print->n_lines ? (Mark){place_of_neighbour(print->lines[i]), place_of(print, i).hunk}
                              : (Mark){print->places[i], (i - (guint)print->n_lines) / 2};
}

GArray *places_list_old_texts(const Fingerprint *print, guint hunk)
{
    GArray *texts = g_array_new(FALSE, FALSE, sizeof(uint32_t));

    for (guint i = 0; i < print->n_places; i++) {
        const Mark mark = mark_at(print, i);

        if (mark.text && mark.hunk == hunk && !(i < print->n_lines && print->lines[i] & LINE_ADDED))
            g_array_append_val(texts, mark.text);
    }
    return texts;
}

int places_find_removal(const Fingerprint *print, uint32_t text)
{
    const guint i = lines_before(print->lines, print->n_lines, (LineHash)text << 32);

    return i < print->n_lines && place_of_neighbour(print->lines[i]) == text &&
                   fingerprint_net(print, print->lines[i] | LINE_ADDED) < 0
               ? (int)i
               : -1;
}

static bool has_neighbours(const Fingerprint *print)
{
    for (size_t i = print->n_lines; i < print->n_places; i++)
        if (print->places[i])
            return true;
    return false;
}

static int compare_marks(const void *a, const void *b)
{
    const Mark *left = a, *right = b;

    if (left->text != right->text)
        return left->text < right->text ? -1 : 1;
    return (left->hunk > right->hunk) - (left->hunk < right->hunk);
}

/* Sorted, each once, and ended by one with no text. */
static Mark *list_marks(const Fingerprint *print)
{
    Mark *marks = g_new(Mark, print->n_places + 1);
    guint kept = 0;

    for (guint i = 0; i < print->n_places; i++)
        marks[i] = mark_at(print, i);
    qsort(marks, print->n_places, sizeof *marks, compare_marks);
    for (guint i = 0; i < print->n_places; i++)
        if (marks[i].text && (!kept || compare_marks(&marks[kept - 1], &marks[i])))
            marks[kept++] = marks[i];
    marks[kept] = (Mark){0};
    return marks;
}

HunkMap *hunk_map_new(const Fingerprint *one, const Fingerprint *other)
{
    const guint width =
        has_neighbours(one) && has_neighbours(other) ? places_count_hunks(other) : 0;
    HunkMap *map =
        g_malloc0(sizeof *map + (size_t)places_count_hunks(one) * width * sizeof(uint32_t));

    map->width = width;
    if (!width)
        return map;

    g_autofree Mark *ones = list_marks(one);
    g_autofree Mark *others = list_marks(other);
    const Mark *first = others;
    for (const Mark *mark = ones; mark->text; mark++) {
        while (first->text && first->text < mark->text)
            first++;
        for (const Mark *same = first; same->text == mark->text; same++) {
            uint32_t *shared = &map->shared[mark->hunk * width + same->hunk];

            *shared = *shared ? SEVERAL : mark->text;
        }
    }
    return map;
}

static uint32_t find_shared(const HunkMap *map, guint one, guint other)
{
    return map->width ? map->shared[one * map->width + other] : SEVERAL;
}

Nearness hunks_nearness(const HunkMap *map, guint one, guint other)
{
    const uint32_t shared = find_shared(map, one, other);

    return shared == SEVERAL ? NEARNESS_SAME : shared ? NEARNESS_ONE_LINE : NEARNESS_NONE;
}

bool hunks_meet(const HunkMap *map, guint one, guint other, LineHash except)
{
    const uint32_t shared = find_shared(map, one, other);

    return shared && shared != place_of_neighbour(except);
}
