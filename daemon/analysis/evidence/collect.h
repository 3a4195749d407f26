/* analysis/evidence/collect.h: one function for each kind of evidence. For this folder only. */
#pragma once
#include "analysis/evidence/evidence.h"

void collect_claims(Arena *arena, const History *history, Evidence *evidence);
void collect_lines(Arena *arena, const History *history, Evidence *evidence);
void collect_titles(Arena *arena, const History *history, Evidence *evidence);
