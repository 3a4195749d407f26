/* rank/trust.h: how far a repository's scores can be trusted, in words. */
#pragma once
#include "store/suggestions.h"

/* What they rest on, and how they did on the recent past. The caller owns the result. */
char *ranking_describe(const RankingRow *ranking);
