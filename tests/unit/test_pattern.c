#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "text/pattern.h"

static void finds_groups_from_an_offset(void **state G_GNUC_UNUSED)
{
    g_autoptr(Pattern) pattern = pattern_new("(x)?(\\d+)", NULL);
    PatternMatch match;

    assert_true(pattern_find(pattern, span_of("12 345"), 2, &match));
    assert_null(match.groups[1].start);

    g_autofree char *digits = span_dup(match.groups[2]);
    assert_string_equal(digits, "345");
    assert_false(pattern_find(pattern, (Span){"ab1", 2}, 0, NULL));
}

static void a_fault_says_where_it_is(void **state G_GNUC_UNUSED)
{
    g_autoptr(GError) error = NULL;

    assert_null(pattern_new("ab)", &error));
    assert_true(g_str_has_suffix(error->message, "at offset 2"));
}

static void a_runaway_search_gives_up_and_is_counted(void **state G_GNUC_UNUSED)
{
    g_autoptr(Pattern) pattern = pattern_new("^(?:(a|aa)+$|.)", NULL);
    g_autofree char *run = g_strnfill(80, 'a');
    g_autofree char *text = g_strconcat(run, "b", NULL);
    g_autoptr(GString) replaced = g_string_new(text);
    const unsigned before = pattern_failures();

    assert_true(pattern_find(pattern, span_of("aab"), 0, NULL));
    assert_false(pattern_find(pattern, span_of(""), 0, NULL));
    assert_int_equal(pattern_failures(), before);
    assert_false(pattern_find(pattern, span_of(text), 0, NULL));
    assert_int_equal(pattern_failures(), before + 1);
    pattern_replace(pattern, replaced, "");
    assert_string_equal(replaced->str, text);
    assert_int_equal(pattern_failures(), before + 2);
}

static void a_replacement_may_grow_the_text(void **state G_GNUC_UNUSED)
{
    g_autoptr(Pattern) pattern = pattern_new("(\\d)", NULL);
    g_autoptr(GString) text = g_string_new("a1b2");

    pattern_replace(pattern, text, "<$1$1>");
    assert_string_equal(text->str, "a<11>b<22>");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_groups_from_an_offset),
        cmocka_unit_test(a_fault_says_where_it_is),
        cmocka_unit_test(a_runaway_search_gives_up_and_is_counted),
        cmocka_unit_test(a_replacement_may_grow_the_text),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
