/* base/array.h: walking a GPtrArray, and searching a sorted array. */
#pragma once
#include <glib.h>

/* Declares `Type *item` for each element. A NULL array is an empty one; elements are never NULL.
 * Elements added on the way are visited too. */
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type, and `item` a declarator
#define FOR_EACH(Type, item, array)                                                                \
    for (guint item##_index = 0, item##_once = 1; item##_once; item##_once = 0)                    \
        for (Type * item; (item = array_at(array, item##_index)); item##_index++)
// NOLINTEND(bugprone-macro-parentheses)

static inline guint array_length(const GPtrArray *array)
{
    return array ? array->len : 0;
}

/* NULL past the end. */
static inline void *array_at(const GPtrArray *array, guint index)
{
    return array && index < array->len ? array->pdata[index] : NULL;
}

/* Appends a borrowed pointer, creating the array on first use: most of our lists stay empty. */
static inline void array_add(GPtrArray **array, const void *item)
{
    if (!*array)
        *array = g_ptr_array_new();
    g_ptr_array_add(*array, (void *)item);
}

static inline gboolean array_has(GPtrArray *array, const void *item)
{
    return array && g_ptr_array_find(array, item, NULL);
}

static inline void array_clear(GPtrArray **array)
{
    g_clear_pointer(array, g_ptr_array_unref);
}

/* The index of the first element that is not before `key`; `count` if all are. bsearch() and GLib
 * find only an equal element, and not the first of several. */
static inline guint array_partition(const void *elements, guint count, size_t size, const void *key,
                                    gboolean (*is_before)(const void *element, const void *key))
{
    guint low = 0;

    while (low < count) {
        const guint middle = low + (count - low) / 2;

        if (is_before((const char *)elements + middle * size, key))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}
