#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/array.h"
#include "store/explanation.h"

#define SHA "0123456789abcdef0123456789abcdef01234567"

/* #10 on 1.4.x, which a label asks for. */
static BackportRow row_in(State state, bool blocking)
{
    return (BackportRow){.pr = 10,
                         .branch = "1.4.x",
                         .state = state,
                         .blocking = blocking,
                         .wanted = true,
                         .wanted_by = WANTED_BY_LABEL,
                         .wanted_because = "label 1.4",
                         .wanted_at = DAY,
                         .evidence = EVIDENCE_DECLARED,
                         .applies = APPLIES_COUNT};
}

static void expect_summary(const BackportRow *row, unsigned left_out, const char *expected)
{
    g_autoptr(Explanation) explanation = explain_row(row, NULL);
    g_autofree char *summary = explanation_summary(explanation, left_out);

    assert_string_equal(summary, expected);
}

static void expect_remedies(const BackportRow *row, const char *expected)
{
    g_autoptr(Explanation) explanation = explain_row(row, NULL);
    g_autoptr(GString) lines = g_string_new(NULL);

    FOR_EACH (const Remedy, remedy, explanation->remedies)
        if (remedy->git_line)
            g_string_append_printf(lines, "%s: %s|", remedy->label, remedy->git_line);
        else
            g_string_append_printf(lines, "%s: %s %s|", remedy->label, remedy->verb,
                                   remedy->options);
    assert_string_equal(lines->str, expected);
}

static void a_summary_tells_of_a_pick_only_if_it_conflicts(void **state G_GNUC_UNUSED)
{
    BackportRow row = row_in(STATE_MISSING, true);

    row.pick = SHA;
    row.applies = APPLIES_CLEAN;
    expect_summary(&row, 0, "wanted: label 1.4");
    row.applies = APPLIES_CONFLICT;
    expect_summary(&row, 0, "wanted: label 1.4; the pick conflicts");
    row.prerequisites = "[\"#8\", \"#9\"]";
    expect_summary(&row, 1U << DETAIL_WANTED, "the pick conflicts, but applies after #8, #9");
    row.prerequisites = "[]";
    expect_summary(&row, 1U << DETAIL_WANTED,
                   "the pick conflicts, and no prerequisites were found");
}

static void what_the_note_says_of_the_code_is_not_said_again(void **state G_GNUC_UNUSED)
{
    BackportRow row = row_in(STATE_DONE, false);

    row.backport_pr = 20;
    row.released_in = "v1.4.1";
    row.difference = "lacks a.c:3";
    expect_summary(&row, 0, "in #20; released in v1.4.1; lacks a.c:3");
    row.note = "1.4.x lacks a.c:3 (1 of its 9 lines)";
    expect_summary(&row, 0, "in #20; released in v1.4.1; 1.4.x lacks a.c:3 (1 of its 9 lines)");
}

static void what_is_absent_can_be_brought_or_waived(void **state G_GNUC_UNUSED)
{
    BackportRow row = row_in(STATE_LIKELY, true);

    row.backport_sha = SHA;
    row.git_line = "git it";
    expect_remedies(&row, "To accept: link --to 0123456789|To backport: git it|"
                          "To waive: waive --reason WHY|");
    row.state = STATE_MISSING;
    row.merge_from = "1.3.x";
    expect_remedies(&row, "To merge up: git it|To waive: waive --reason WHY|");
    row.state = STATE_CANDIDATE;
    row.blocking = false;
    expect_remedies(&row, "To merge up: git it|");
}

static void what_is_there_is_accepted_by_a_link_where_that_helps(void **state G_GNUC_UNUSED)
{
    BackportRow row = row_in(STATE_INHERITED, true);

    expect_remedies(&row, "To accept: waive --reason WHY|");
    row = row_in(STATE_DONE, false);
    row.backport_pr = 20;
    expect_remedies(&row, "");
    row.is_rewritten = true;
    expect_remedies(&row, "To accept: link --to 20|");
    row.blocking = true;
    expect_remedies(&row, "To accept: link --to 20|To waive: waive --reason WHY|");
    row.blocking = row.is_rewritten = false;
    row.open_revert = 30;
    expect_remedies(&row, "To waive: waive --reason WHY|");
    row.has_waiver = true;
    expect_remedies(&row, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_summary_tells_of_a_pick_only_if_it_conflicts),
        cmocka_unit_test(what_the_note_says_of_the_code_is_not_said_again),
        cmocka_unit_test(what_is_absent_can_be_brought_or_waived),
        cmocka_unit_test(what_is_there_is_accepted_by_a_link_where_that_helps),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
