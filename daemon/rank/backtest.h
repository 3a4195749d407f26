/* rank/backtest.h: how well a ranking put first the changes that really were backported. */
#pragma once
#include "model/ranking.h"

typedef struct {
    double score;
    bool was_backported;
} Prediction;

/* Sorts `predictions`, which is of Prediction. All 0 if they are too few to say anything. */
Backtest backtest_measure(GArray *predictions);
