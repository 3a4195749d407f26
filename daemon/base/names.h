/* base/names.h: from an enum's name back to its value. */
#pragma once
#include <glib.h>

/* The index of `name` in the array `names`, or the array's length if it is NULL or not there. */
#define NAME_INDEX(names, name) name_index(names, G_N_ELEMENTS(names), name)

/* The other way: NULL for the value past the last. */
#define NAME_AT(names, index) ((size_t)(index) < G_N_ELEMENTS(names) ? (names)[index] : NULL)

static inline unsigned name_index(const char *const *names, unsigned count, const char *name)
{
    unsigned index = 0;

    while (index < count && g_strcmp0(names[index], name) != 0)
        index++;
    return index;
}
