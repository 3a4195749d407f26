/* rank/examples.h: which changes of the past there is something to learn from. */
#pragma once
#include "model/ranking.h"

enum {
    MOST_EXAMPLES = 4000 /* habits change, and this bounds the time and memory of training */
};

typedef struct {
    guint change; /* its index in Past.changes */
    bool was_backported;
    bool is_settled; /* it is old enough to have been passed over, had it not been backported */
} Example;

/* Of Example, oldest first: the newest changes that were backported, or passed over by a branch
 * that went on taking backports. The caller owns the array. */
GArray *examples_choose(const Past *past);
