/* analysis/evidence/index.h: finds changes by their lines or their title. */
#pragma once
#include "analysis/history/history.h"
#include "patch/patch_index.h"

typedef struct {
    const PatchIndex *patches; /* of each Change whose patch is known, unless it was abandoned */
    GHashTable *by_title;
} ChangeIndex;

ChangeIndex change_index_new(Arena *arena, const History *history);
/* The sources, in merge order, whose title or one of whose commits has this subject_key(). */
const GPtrArray *sources_titled(const ChangeIndex *index, const char *key);
