#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/array.h"
#include "text/decision_commands.h"

static const char *or_dash(const char *text)
{
    return text ? text : "-";
}

/* `expected` has "verb|change|branch|target|reason;" or "fault;" for each command. */
static void expect(const char *body, const char *expected)
{
    g_autoptr(GPtrArray) branches = g_ptr_array_new();
    g_autoptr(GString) found = g_string_new(NULL);

    g_ptr_array_add(branches, "1.4.x");
    g_ptr_array_add(branches, "12");

    g_autoptr(GPtrArray) commands = decision_commands_parse(body, branches);
    FOR_EACH (const DecisionCommand, command, commands) {
        if (command->fault)
            g_string_append_printf(found, "%s;", command->fault);
        else
            g_string_append_printf(found, "%s|%s|%s|%s|%s;",
                                   command->forgets ? "forget" : DECISION_KIND_NAMES[command->kind],
                                   or_dash(command->change), command->branch,
                                   or_dash(command->target), or_dash(command->reason));
    }
    assert_string_equal(found->str, expected);
}

static void reads_each_command(void **state G_GNUC_UNUSED)
{
    expect("/backportd waive 1.4.x It has no plugins.", "waive|-|1.4.x|-|It has no plugins.;");
    expect("/backportd defer 1.4.x Too late", "defer|-|1.4.x|-|Too late;");
    expect("/backportd want 1.4.x", "want|-|1.4.x|-|-;");
    expect("/backportd unlink 1.4.x Another fix", "unlink|-|1.4.x|-|Another fix;");
    expect("/backportd link 1.4.x #20", "link|-|1.4.x|#20|-;");
    expect("/backportd forget 1.4.x", "forget|-|1.4.x|-|-;");
}

static void the_change_may_come_first(void **state G_GNUC_UNUSED)
{
    expect("/backportd waive #10 1.4.x No", "waive|#10|1.4.x|-|No;");
    expect("/backportd waive 10 1.4.x No", "waive|10|1.4.x|-|No;");
    expect("/backportd link 0a1b2c3d 1.4.x 9f8e7d6c", "link|0a1b2c3d|1.4.x|9f8e7d6c|-;");
    expect("/backportd want https://git.test/a/b/pull/3 12",
           "want|https://git.test/a/b/pull/3|12|-|-;");
    expect("/backportd waive 12 3 tests fail there", "waive|-|12|-|3 tests fail there;");
}

static void takes_it_as_people_type_it(void **state G_GNUC_UNUSED)
{
    expect("Thanks!\r\n  /Backportd WAIVE `1.4.x`: too risky \r\n", "waive|-|1.4.x|-|too risky;");
    expect("/backportd\xc2\xa0want\t1.4.x.", "want|-|1.4.x|-|-;");
    expect("/backportd waive 1.4.x --reason 'too risky' ", "waive|-|1.4.x|-|too risky;");
    expect("/backportd waive 1.4.x \"a\" is not \"b\"", "waive|-|1.4.x|-|\"a\" is not \"b\";");
    expect("/backportd link 1.4.x --to 20", "link|-|1.4.x|20|-;");
    expect("/backportd want 1.4.x\n/backportd want 12", "want|-|1.4.x|-|-;want|-|12|-|-;");
}

static void says_what_is_lacking(void **state G_GNUC_UNUSED)
{
    expect("/backportd", "the commands are waive, defer, want, link, unlink and forget;");
    expect("/backportd wave 1.4.x No",
           "the commands are waive, defer, want, link, unlink and forget;");
    expect("/backportd waive #10", "name the branch;");
    expect("/backportd waive 1.4.x", "after the branch, say why;");
    expect("/backportd defer 1.4.x REASON", "after the branch, say why;");
    expect("/backportd link 1.4.x it is there",
           "after the branch, name the pull request or the commit that is the backport;");
}

static void passes_over_what_is_only_shown(void **state G_GNUC_UNUSED)
{
    expect("> /backportd want 1.4.x", "");
    expect("```\n/backportd want 1.4.x\n```", "");
    expect("    /backportd want 1.4.x", "");
    expect("`/backportd want 1.4.x`", "");
    expect("<!--\n/backportd want 1.4.x\n-->", "");
    expect("Try /backportd want 1.4.x", "");
    expect("/backportd/config is the folder\n/backport 1.4.x", "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_command),
        cmocka_unit_test(the_change_may_come_first),
        cmocka_unit_test(takes_it_as_people_type_it),
        cmocka_unit_test(says_what_is_lacking),
        cmocka_unit_test(passes_over_what_is_only_shown),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
