/* The groups of release notes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "text/change_kind.h"

typedef struct {
    const char *title, *labels, *kind;
} Case;

static void assert_cases(const Case *cases, size_t count)
{
    for (const Case *c = cases; c < cases + count; c++) {
        const char *kind = CHANGE_KIND_NAMES[change_kind_read(c->title, c->labels)];

        if (!g_str_equal(kind, c->kind))
            fail_msg("'%s' is %s, not %s", c->title, kind, c->kind);
    }
}

static void a_title_tells_by_how_it_starts(void **state)
{
    static const Case CASES[] = {
        {"Fix the overflow", "", "fix"},
        {"fix(parser): bound the length", "", "fix"},
        {"fix(parser)!: bound the length", "bug\n", "breaking"},
        {"config: deprecate the old keys", "", "deprecation"},
        {"Breaking out of a loop leaks", "bug\n", "fix"},
        {"parser: fix the overflow", "", "fix"},
        {"[1.4.x] Fixed #12 -- Bounded the length.", "", "fix"},
        {"Fixture for the parser", "", "other"},
        {"feat: a cache", "", "feature"},
        {"Add a cache", "", "feature"},
        {"Address the review", "", "other"},
        {"docs: fix the example", "", "docs"},
        {"Fix a typo", "", "docs"},
        {"chore(deps): update the linter", "", "dependencies"},
        {"Bump the linter from 2.0 to 2.1", "", "dependencies"},
        {"ci: add a job", "", "maintenance"},
        {"Add the release notes for 1.4.2", "", "maintenance"},
        {"perf: read less", "", "performance"},
        {"Revert \"Fix the overflow\"", "", "revert"},
        {"security: bound the header", "bug", "security"},
        {"", "", "other"},
    };

    (void)state;
    assert_cases(CASES, G_N_ELEMENTS(CASES));
}

static void labels_count_first(void **state)
{
    static const Case CASES[] = {
        {"Add a length check", "backport 1.4.x\ntype: Bug\n", "fix"},
        {"Bound the length", "kind/bug\nsecurity\n", "security"},
        {"Bound the length", "🐛 bug\n", "fix"},
        {"Fix the overflow", "needs-tests\n", "fix"},
        {"Bound the length", "not a bug\ndebug\n", "other"},
        {"Revert \"Fix the overflow\"", "bug\n", "revert"},
        {"Security: escape the header", "bug\n", "security"},
    };

    (void)state;
    assert_cases(CASES, G_N_ELEMENTS(CASES));
}

static void only_a_branch_is_taken_off_a_title(void **state)
{
    (void)state;
    assert_string_equal(change_title_past_branch("[release/1.4] Fix it"), "Fix it");
    assert_string_equal(change_title_past_branch("[3.x] Fix it"), "Fix it");
    assert_string_equal(change_title_past_branch("[parser] Fix it"), "[parser] Fix it");
    assert_string_equal(change_title_past_branch("[1.4.x]"), "[1.4.x]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_title_tells_by_how_it_starts),
        cmocka_unit_test(labels_count_first),
        cmocka_unit_test(only_a_branch_is_taken_off_a_title),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
