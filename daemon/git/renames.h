/* git/renames.h: finds the files that moved, by git's rules. For this folder only. */
#pragma once
#include "git/trees.h"

/* In `changes`, which is from tree_diff(), makes one rename of a deletion and an addition that are
 * alike. With `paths`, only files at or under one of those are searched for by their lines. */
void renames_find(Clone *clone, GPtrArray *changes, const GPtrArray *paths);

/* Whether `path` is `folder`, or lies under it. */
bool path_is_within(const char *path, const char *folder);
