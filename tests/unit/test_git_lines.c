/* The git commands that we suggest. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "model/git_lines.h"

static void assert_gives(char *got, const char *expected)
{
    assert_string_equal(got, expected);
    g_free(got);
}

static void a_pick_names_its_change(void **state)
{
    (void)state;
    assert_gives(git_pick_line("-m 1 abc", (ChangeKey){12, "abc"}, "Fix it"),
                 "git cherry-pick -x -m 1 abc  # #12 Fix it");
    assert_gives(git_line_comment((ChangeKey){0, "0123456789abcdef"}, "Fix it"),
                 "# 0123456789 Fix it");
}

static void outside_text_runs_nothing(void **state)
{
    const ChangeKey pull = {.pr = 1};

    (void)state;
    assert_gives(git_line_comment(pull, "One\ntouch x"), "# #1 One touch x");
    assert_gives(git_line_comment(pull, "It's $(touch x)'; id"), "# #1 'It’s $(touch x)’; id'");
    assert_gives(git_merge_line("-1.4"), "git merge origin/-1.4");
    assert_gives(git_merge_line("1.4;id"), "git merge 'origin/1.4;id'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pick_names_its_change),
        cmocka_unit_test(outside_text_runs_nothing),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
