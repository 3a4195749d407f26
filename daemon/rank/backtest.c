#include "rank/backtest.h"

enum {
    FEWEST_OF_EACH_OUTCOME = 3,
    LONGEST_TOP = 20
};

/* A tie counts against the ranking. */
static int compare_best_first(const void *a, const void *b)
{
    const Prediction *left = a, *right = b;
    const int by_score = (left->score < right->score) - (left->score > right->score);

    return by_score ? by_score : left->was_backported - right->was_backported;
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
