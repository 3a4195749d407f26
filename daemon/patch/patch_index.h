/* patch/patch_index.h: finds the patches that are worth comparing with a source, so that not every
 * source is compared with every change. */
#pragma once
#include "patch/patch.h"

typedef struct PatchIndex PatchIndex;

/* Borrows the list of Patch. A line that more than `most_per_line` of them have, such as
 * `return None`, points at none. */
const PatchIndex *patch_index_new(Arena *arena, const GPtrArray *patches, guint most_per_line);

/* The places in that list, ascending, of the patches that share a telling line with `source` and
 * may share `percent` of its lines or of their own. The caller owns the array of guint. */
GArray *patch_index_find(const PatchIndex *index, const Patch *source, Direction direction,
                         guint percent);
