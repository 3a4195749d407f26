/* analysis/results/alerts.h: what deserves an alert, and from when. */
#pragma once
#include "analysis/analysis.h"

/* Of PendingAlert. */
GPtrArray *alerts_find(Arena *arena, const Analysis *analysis);
