#include "rank/examples.h"

#define LONGEST_USUAL_DELAY (30 * DAY)

static int compare_durations(const void *a, const void *b)
{
    const Duration left = *(const Duration *)a, right = *(const Duration *)b;

    return (left > right) - (left < right);
}

/* The time within which four backports in five arrived. */
static Duration usual_delay(const Past *past)
{
    g_autoptr(GArray) delays = g_array_new(FALSE, FALSE, sizeof(Duration));

    for (guint i = 0; i < past->changes->len; i++) {
        const PastChange *change = past_change(past, i);
        const Duration delay =
            CLAMP(change->backported_at - change->merged_at, 0, LONGEST_USUAL_DELAY);

        if (change->backported_at)
            g_array_append_val(delays, delay);
    }
    g_array_sort(delays, compare_durations);
    return delays->len ? g_array_index(delays, Duration, delays->len * 4 / 5) : 0;
}

/* 1.4.x took its last backport in May, and backports take a week. A change of April was passed
 * over. One of June was not: nobody has looked at it, however long ago that is. */
static bool is_settled(const Past *past, const PastChange *change, Duration delay)
{
    for (guint i = 0; i < past->branches->len; i++)
        if (!(change->inherited_by & BRANCH_BIT(i)) &&
            change->merged_at + delay <= past_branch(past, i)->last_backport_at)
            return true;
    return false;
}

GArray *examples_choose(const Past *past)
{
    GArray *examples = g_array_new(FALSE, FALSE, sizeof(Example));
    const Duration delay = usual_delay(past);

    for (guint i = 0; i < past->changes->len; i++) {
        const PastChange *change = past_change(past, i);
        const Example example = {i, change->backported_to != 0, is_settled(past, change, delay)};
        /* Release notes that are copied from 1.4.x to main were on the branch first. */
        const bool came_later = example.was_backported && change->backported_at < change->merged_at;

        if (change->is_on_default_branch && !came_later &&
            (example.was_backported || (example.is_settled && !change->is_asked_for)))
            g_array_append_val(examples, example);
    }
    if (examples->len > MOST_EXAMPLES)
        g_array_remove_range(examples, 0, examples->len - MOST_EXAMPLES);
    return examples;
}
