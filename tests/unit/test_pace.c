#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "service/pace.h"

#define NOW ((Timestamp)1000000)

static const PollSettings SETTINGS = {.poll_interval = MINUTE, .polls_per_minute = 150};

static Duration interval(int limit, int remaining, Duration until_reset, double round_cost)
{
    const GitHubStatus github = {.rate = {limit, remaining, NOW + until_reset}};

    return pace_interval(&SETTINGS, &github, NOW, round_cost);
}

static void test_the_interval_holds_while_requests_are_plenty_or_free(G_GNUC_UNUSED void **state)
{
    assert_int_equal(interval(5000, 2501, HOUR, 900), MINUTE);
    assert_int_equal(interval(5000, 10, HOUR, 0), MINUTE);
    assert_int_equal(interval(0, 0, 0, 900), MINUTE);
}

static void test_it_stretches_so_that_what_is_left_lasts(G_GNUC_UNUSED void **state)
{
    assert_int_equal(interval(5000, 1000, HOUR, 100), HOUR / 8);
    assert_int_equal(interval(60, 25, HOUR / 2, 5), HOUR / 8);
}

static void test_it_never_stretches_past_the_reset(G_GNUC_UNUSED void **state)
{
    assert_int_equal(interval(60, 0, 10 * MINUTE, 5), 10 * MINUTE);
    assert_int_equal(interval(60, 0, 400 * DAY, 5), HOUR);
    assert_int_equal(interval(60, 0, -HOUR, 5), MINUTE);
}

static void test_failures_double_the_pause_up_to_a_bound(G_GNUC_UNUSED void **state)
{
    assert_int_equal(pace_after_failure(MINUTE, 1), MINUTE);
    assert_int_equal(pace_after_failure(MINUTE, 3), 4 * MINUTE);
    assert_int_equal(pace_after_failure(MINUTE, 100000), 15 * MINUTE);
    assert_int_equal(pace_after_failure(HOUR, 5), HOUR);
}

static void test_polls_are_spread_over_the_minute(G_GNUC_UNUSED void **state)
{
    assert_int_equal(pace_spacing_ms(&SETTINGS), 400);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_interval_holds_while_requests_are_plenty_or_free),
        cmocka_unit_test(test_it_stretches_so_that_what_is_left_lasts),
        cmocka_unit_test(test_it_never_stretches_past_the_reset),
        cmocka_unit_test(test_failures_double_the_pause_up_to_a_bound),
        cmocka_unit_test(test_polls_are_spread_over_the_minute),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
