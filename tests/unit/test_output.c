#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/escape.h"
#include "cli/output/width.h"

static void assert_gives(char *actual, const char *expected)
{
    g_autofree char *owned = actual;

    assert_string_equal(owned, expected);
}

static char *wrapped(const char *text, size_t width)
{
    g_autoptr(GPtrArray) lines = text_wrap(text, width);

    g_ptr_array_add(lines, NULL);
    return g_strjoinv("|", (char **)lines->pdata);
}

static void width_counts_cells(G_GNUC_UNUSED void **state)
{
    assert_int_equal(text_width("abc"), 3);
    assert_int_equal(text_width("修正"), 4);
    assert_int_equal(text_width("e\u0301"), 1);
    assert_int_equal(text_width("🐛"), 2);
}

static void a_cut_keeps_characters_whole(G_GNUC_UNUSED void **state)
{
    assert_gives(text_cut("abcd", 4), "abcd");
    assert_gives(text_cut("abcde", 4), "abc…");
    assert_gives(text_cut("修正修正", 4), "修…");
    assert_gives(text_cut("e\u0301e\u0301e\u0301", 2), "e\u0301…");
}

static void wrapping_prefers_spaces_and_always_advances(G_GNUC_UNUSED void **state)
{
    assert_gives(wrapped("", 5), "");
    assert_gives(wrapped("one two three", 7), "one two|three");
    assert_gives(wrapped("abcdefgh ij", 5), "abcde|fgh|ij");
    assert_gives(wrapped("修正", 1), "修|正");
}

static void csv_is_quoted_and_defused(G_GNUC_UNUSED void **state)
{
    assert_gives(escape_csv(NULL), "");
    assert_gives(escape_csv("a-b=c"), "a-b=c");
    assert_gives(escape_csv("say \"a\", b"), "\"say \"\"a\"\", b\"");
    assert_gives(escape_csv("-1"), "'-1");
    assert_gives(escape_csv("\t@sum(a)"), "' @sum(a)");
    assert_gives(escape_csv("a;=1"), "\"a;=1\"");
}

static void markdown_loses_its_markup(G_GNUC_UNUSED void **state)
{
    assert_gives(escape_markdown("# a|b <i> &lt; #12"), "\\# a|b &lt;i&gt; &amp;lt; #12");
    assert_gives(escape_markdown("`a_b<` a_b _c @x/y a@b"), "`a_b<` a_b \\_c `@x/y` a@b");
    assert_gives(escape_markdown("`a`@x@z `b|c` `@y"), "`a` `@x@z` `b|c` \\` `@y`");
    assert_gives(escape_markdown_code("a"), "`a`");
    assert_gives(escape_markdown_code("``a`"), "``` ``a` ```");
    assert_gives(escape_markdown_url("https://h/a)|<b c"), "https://h/a%29%7C%3Cb%20c");
    assert_null(escape_markdown_url("javascript:alert(1)"));
}

static void a_shell_word_is_quoted_only_if_it_must_be(G_GNUC_UNUSED void **state)
{
    assert_gives(escape_shell("release/1.4.x"), "release/1.4.x");
    assert_gives(escape_shell(""), "''");
    assert_gives(escape_shell("#1 it's"), "'#1 it'\\''s'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(width_counts_cells),
        cmocka_unit_test(a_cut_keeps_characters_whole),
        cmocka_unit_test(wrapping_prefers_spaces_and_always_advances),
        cmocka_unit_test(csv_is_quoted_and_defused),
        cmocka_unit_test(markdown_loses_its_markup),
        cmocka_unit_test(a_shell_word_is_quoted_only_if_it_must_be),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
