/* base/arena.h: memory, lists, maps and text that all end together. */
#pragma once
#include "base/array.h"

typedef struct Arena Arena;

Arena *arena_new(void);
void arena_free(Arena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Arena, arena_free)

/* Zeroed. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *value, size_t size);
#define ARENA_NEW(arena, Type, ...) ((Type *)arena_copy(arena, &(Type){__VA_ARGS__}, sizeof(Type)))
/* Returns `value`, and calls `destroy` on it when the arena ends. */
void *arena_own(Arena *arena, void *value, GDestroyNotify destroy);

/* Appends a borrowed pointer, making the list on first use. */
void arena_append(Arena *arena, GPtrArray **list, const void *item);

/* One that borrows its keys and values. */
GHashTable *arena_table(Arena *arena, GHashFunc hash, GEqualFunc equal);

const char *arena_printf(Arena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* A copy. Accepts NULL. */
const char *arena_text(Arena *arena, const char *text);
/* Frees `text`, and returns the arena's copy. Accepts NULL. */
const char *arena_take_text(Arena *arena, char *text);

/* Keyed by the addresses of two things, such as a change and a branch. The second may be NULL. */
typedef struct PairMap PairMap;

PairMap *pair_map_new(Arena *arena);
void *pair_map_get(const PairMap *map, const void *first, const void *second);
void pair_map_put(PairMap *map, const void *first, const void *second, const void *value);
/* For a map whose values are lists. */
void pair_map_append(PairMap *map, const void *first, const void *second, const void *item);
