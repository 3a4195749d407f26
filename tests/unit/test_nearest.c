#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "base/nearest.h"

static const char *nearest(const char *typed)
{
    static const char *const names[] = {"grace", "1.4.x", "1.10.x", "labels", "skip_labels"};

    return nearest_name(typed, names, G_N_ELEMENTS(names));
}

static void finds_a_slip_of_any_kind(void **state G_GNUC_UNUSED)
{
    assert_string_equal(nearest("label"), "labels");
    assert_string_equal(nearest("skip-labels"), "skip_labels");
    assert_string_equal(nearest("rgaec"), "grace");
    assert_string_equal(nearest("GRACE"), "grace");
    assert_string_equal(nearest("v1.10.x"), "1.10.x");
}

static void suggests_nothing_that_is_far(void **state G_GNUC_UNUSED)
{
    g_autofree char *long_text = g_strnfill(100000, 'a');

    assert_null(nearest("timeout"));
    assert_null(nearest(""));
    assert_null(nearest(long_text));
    assert_null(nearest_name("grace", NULL, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_slip_of_any_kind),
        cmocka_unit_test(suggests_nothing_that_is_far),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
