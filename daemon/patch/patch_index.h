/* patch/patch_index.h: finds the patches that are worth comparing, so that not every source is
 * compared with every change. A line is *boilerplate* if many patches of one group have it, as with
 * `return None` or a licence header. It points at none of them. The other lines are *telling*. */
#pragma once
#include "patch/patch.h"

typedef struct PatchIndex PatchIndex;

typedef struct {
    const Patch *patch;
    const void *group; /* NULL for one that makes no line boilerplate */
    const void *owner;
} IndexedPatch;

typedef struct {
    const void *owner;
    guint shared, telling; /* of the telling lines that were looked for; and all of those */
} IndexMatch;

/* Borrows the list of IndexedPatch, in which each group's stand together. */
const PatchIndex *patch_index_new(Arena *arena, const GPtrArray *patches, guint boilerplate_from);

/* Of IndexMatch, in the list's order: the others that share `percent` of the telling lines of one
 * of the list's patches, or of their own. The caller owns the array. */
GArray *patch_index_find(const PatchIndex *index, const Patch *patch, Direction direction,
                         guint percent);
