/* analysis/history/names.h: finds the change that each reference points at. */
#pragma once
#include "analysis/history/history.h"

/* Fills each change's `names`. */
void names_resolve(Arena *arena, History *history);
