/* patch/patch_index.h: finds the patches that are worth comparing with a source, so that not every
 * source is compared with every change. */
#pragma once
#include "patch/patch.h"

typedef struct PatchIndex PatchIndex;

/* Borrows the array of Patch. */
PatchIndex *patch_index_new(const GPtrArray *patches);
void patch_index_free(PatchIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PatchIndex, patch_index_free)

/* The patches that share a distinctive line with `source`, and may share a quarter of its lines or
 * of their own, in the order in which they were given. The caller owns the array alone. */
GPtrArray *patch_index_find(PatchIndex *index, const Patch *source, Direction direction);
