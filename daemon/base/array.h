/* base/array.h: walking a GPtrArray, and searching a sorted array. */
#pragma once
#include <glib.h>

static inline guint array_length(const GPtrArray *array)
{
    return array ? array->len : 0;
}

/* NULL past the end. */
static inline void *array_at(const GPtrArray *array, guint index)
{
    return array && index < array->len ? array->pdata[index] : NULL;
}

static inline void *array_last(const GPtrArray *array)
{
    return array_at(array, array_length(array) - 1);
}

typedef struct {
    const GPtrArray *array;
    guint next;
    gboolean has_ended;
} ArrayCursor;

/* Declares `Type *item` for each element of `list`, which is evaluated once. A NULL list is an
 * empty one; elements are never NULL. A loop that needs the index is a plain `for`. */
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type, and `item` a declarator
#define FOR_EACH(Type, item, list)                                                                 \
    for (ArrayCursor item##_at = {.array = (list)}; !item##_at.has_ended;                          \
         item##_at.has_ended = TRUE)                                                               \
        for (Type * item; (item = array_at(item##_at.array, item##_at.next++));)
// NOLINTEND(bugprone-macro-parentheses)

/* Appends a borrowed pointer, creating the array on first use: most of our lists stay empty. */
static inline void array_add(GPtrArray **array, const void *item)
{
    if (!*array)
        *array = g_ptr_array_new();
    g_ptr_array_add(*array, (void *)item);
}

/* To walk or sort while the list itself changes. The caller owns the array alone. */
static inline GPtrArray *array_copy(const GPtrArray *array)
{
    GPtrArray *copy = g_ptr_array_new();

    if (array)
        g_ptr_array_extend(copy, (GPtrArray *)array, NULL, NULL);
    return copy;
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
