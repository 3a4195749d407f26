/* analysis/evidence/collect.h: one function for each kind of evidence. For this folder only. */
#pragma once
#include "analysis/evidence/evidence.h"

void collect_claims(Arena *arena, const History *history, Evidence *evidence);
void collect_lines(Arena *arena, const History *history, const ChangeIndex *index,
                   Evidence *evidence);
void collect_titles(Arena *arena, const History *history, const ChangeIndex *index,
                    Evidence *evidence);

/* #10 changes client/util.c, and #20 makes the same change to server/util.c. Only a known rename
 * makes those one file. */
bool lines_are_elsewhere(const History *history, const Patch *source, const Patch *brought);
