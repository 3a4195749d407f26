/* analysis/history/build.h: the first stage. It turns a snapshot into a History. The parts that
 * it calls alone write through a History's const pointers. */
#pragma once
#include "analysis/history/history.h"

/* Borrows `snapshot`. */
const History *history_build(Arena *arena, const Snapshot *snapshot);
