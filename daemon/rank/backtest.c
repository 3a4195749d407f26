#include "rank/backtest.h"

enum {
    FEWEST_OF_EACH_OUTCOME = 3,
    LONGEST_TOP = 20
};

/* The sort is stable, so ties stay in merge order, which knows nothing of the outcome. */
static int compare_best_first(const void *a, const void *b)
{
    const Prediction *left = a, *right = b;

    return (left->score < right->score) - (left->score > right->score);
}

Backtest backtest_measure(GArray *predictions)
{
    Backtest test = {.examples = predictions->len};

    g_array_sort(predictions, compare_best_first);
    for (guint i = 0; i < predictions->len; i++)
        if (g_array_index(predictions, Prediction, i).was_backported)
            test.average_precision += (double)++test.backported / (i + 1);
    if (MIN(test.backported, test.examples - test.backported) < FEWEST_OF_EACH_OUTCOME)
        return (Backtest){0};

    test.average_precision /= test.backported;
    test.top = MIN(test.backported, LONGEST_TOP);
    for (guint i = 0; i < test.top; i++)
        test.top_backported += g_array_index(predictions, Prediction, i).was_backported;
    return test;
}
