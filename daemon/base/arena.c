#include "base/arena.h"

#include <stdalign.h>
#include <string.h>

enum {
    BLOCK_SIZE = 64 * 1024
};

typedef struct {
    void *value;
    GDestroyNotify destroy;
} Owned;

struct Arena {
    GArray *owned; /* of Owned */
    char *next;    /* in the current block */
    size_t left;
};

typedef struct {
    const void *first, *second;
} Pair;

struct PairMap {
    Arena *arena;
    GHashTable *table;
};

Arena *arena_new(void)
{
    Arena *arena = g_new0(Arena, 1);

    arena->owned = g_array_new(FALSE, FALSE, sizeof(Owned));
    return arena;
}

void arena_free(Arena *arena)
{
    if (!arena)
        return;
    for (guint i = arena->owned->len; i > 0; i--) {
        const Owned *owned = &g_array_index(arena->owned, Owned, i - 1);

        owned->destroy(owned->value);
    }
    g_array_unref(arena->owned);
    g_free(arena);
}

void *arena_own(Arena *arena, void *value, GDestroyNotify destroy)
{
    g_array_append_vals(arena->owned, &(Owned){value, destroy}, 1);
    return value;
}

void *arena_alloc(Arena *arena, size_t size)
{
    size = (MAX(size, 1) + alignof(gint64) - 1) / alignof(gint64) * alignof(gint64);
    if (size > BLOCK_SIZE / 8)
        return arena_own(arena, g_malloc0(size), g_free);
    if (size > arena->left) {
        arena->next = arena_own(arena, g_malloc0(BLOCK_SIZE), g_free);
        arena->left = BLOCK_SIZE;
    }
    arena->left -= size;
    arena->next += size;
    return arena->next - size;
}

void *arena_copy(Arena *arena, const void *value, size_t size)
{
    return memcpy(arena_alloc(arena, size), value, size);
}

void arena_append(Arena *arena, GPtrArray **list, const void *item)
{
    /* Most lists never get a second element, and GLib's smallest has room for sixteen. */
    if (!*list)
        *list = arena_own(arena, g_ptr_array_sized_new(1), (GDestroyNotify)g_ptr_array_unref);
    g_ptr_array_add(*list, (void *)item);
}

GHashTable *arena_table(Arena *arena, GHashFunc hash, GEqualFunc equal)
{
    return arena_own(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

const char *arena_text(Arena *arena, const char *text)
{
    return text ? arena_copy(arena, text, strlen(text) + 1) : NULL;
}

const char *arena_take_text(Arena *arena, char *text)
{
    const char *copy = arena_text(arena, text);

    g_free(text);
    return copy;
}

const char *arena_printf(Arena *arena, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return arena_take_text(arena, text);
}

static guint hash_pair(const void *key)
{
    const Pair *pair = key;

    return g_direct_hash(pair->first) * 31 + g_direct_hash(pair->second);
}

static gboolean pairs_equal(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Pair)) == 0;
}

PairMap *pair_map_new(Arena *arena)
{
    return ARENA_NEW(arena, PairMap, arena, arena_table(arena, hash_pair, pairs_equal));
}

void *pair_map_get(const PairMap *map, const void *first, const void *second)
{
    return g_hash_table_lookup(map->table, &(Pair){first, second});
}

void pair_map_put(PairMap *map, const void *first, const void *second, const void *value)
{
    g_hash_table_insert(map->table, ARENA_NEW(map->arena, Pair, first, second), (void *)value);
}

void pair_map_append(PairMap *map, const void *first, const void *second, const void *item)
{
    GPtrArray *list = pair_map_get(map, first, second);
    const gboolean is_new = !list;

    arena_append(map->arena, &list, item);
    if (is_new)
        pair_map_put(map, first, second, list);
}
