/* Whether a merge brought a source's code, and left it there. */
#include "sample.h"

static void merge_up(const char *patch)
{
    LAND(10, "Stop the leak", .on = OLD, .patch = TWO_HUNKS);
    sample_decide(DECISION_WANT, 10, LINE, NULL);
    PUSH(20, "Set the version", .on = LINE);
    PUSH(21, "Merge branch '1.4.x'", .on = LINE, .head = OLD, .patch = patch);
}

TEST(a_merge_is_weighed_like_a_backport)
{
    LAND(10, "Stop the leak", .patch = TWO_HUNKS, WANTED);
    PUSH(20, "Set the version", .on = LINE);
    PUSH(21, "Merge branch 'main'", .on = LINE, .head = "main",
         .patch = "src/pool.c =open +lock*2 =work");
    assert_row("inherited and blocks, incomplete: lacks src/pool.c:6-7");
}

TEST(a_merge_can_leave_conflict_markers)
{
    merge_up(TWO_HUNKS " +<<<");
    assert_state(10, LINE, "likely");
    PUSH(22, "Settle it", .on = LINE, .patch = "src/pool.c -<<<");
    assert_row("inherited, identical");
}

TEST(a_conflict_that_is_settled_by_hand_counts_for_its_file_in_a_merge_upwards)
{
    merge_up("src/pool.c =open +grab =work");
    assert_row("inherited, adapted: rewritten, with no line in common");
}

TEST(a_newer_line_may_move_on_but_not_merely_undo)
{
    LAND(10, "Stop the leak", .on = OLD, .patch = TWO_HUNKS "; go.mod +two -one");
    sample_decide(DECISION_WANT, 10, LINE, NULL);
    PUSH(20, "Set the version", .on = LINE);
    PUSH(21, "Merge branch '1.4.x'", .on = LINE, .head = OLD, .patch = TWO_HUNKS);
    PUSH(22, "Drop the old pool", .on = LINE, .patch = "src/pool.c =open -lock*2 -pool*30 =work");
    assert_row("inherited, identical");
    PUSH(23, "Tidy up", .on = LINE, .patch = "src/pool.c =free -unlock*2 =close");
    assert_row("inherited and blocks, incomplete: lacks src/pool.c:6-7");
}

TEST(work_in_another_file_is_not_the_newer_line_moving_on)
{
    merge_up(TWO_HUNKS);
    PUSH(22, "Explain", .on = LINE, .patch = "docs/pool.md +word*3; " UNDO_BOTH);
    assert_state(10, LINE, "likely");
}

TEST(a_line_can_get_no_more_than_the_one_beneath_it_released)
{
    LAND(10, "Stop the leak", .on = OLD, .patch = TWO_HUNKS);
    sample_decide(DECISION_WANT, 10, "main", NULL);
    PUSH(20, "Set the version", .on = LINE);
    PUSH(21, "Merge branch '1.4.x'", .on = LINE, .head = OLD, .patch = "NEWS +leak");
    PUSH(22, "Add a cache");
    PUSH(23, "Merge branch '1.5.x'", .head = LINE, .patch = "NEWS +leak; src/part20.c +own20*6");
    assert_state(10, "main", "likely");
    sample_tag("v1.5.0", LINE);
    assert_state(10, "main", "inherited");
    assert_false(sample_row(10, "main")->blocking);
}

static void merge_up_without_the_fix(const char *work_on_main)
{
    LAND(11, "Tidy the pool", .patch = work_on_main);
    LAND(10, "Stop the leak", .on = LINE, .patch = "src/pool.c =open -grab +grab_safely =work");
    sample_decide(DECISION_WANT, 10, "main", NULL);
    PUSH(21, "Merge branch '1.5.x'", .head = LINE, .patch = "NEWS +leak");
}

TEST(a_fix_is_needless_where_its_code_was_deleted)
{
    merge_up_without_the_fix("src/pool.c =top -open -grab -work =end");
    assert_state(10, "main", "inherited");
    assert_false(sample_row(10, "main")->blocking);
}

TEST(but_not_where_that_was_moved)
{
    merge_up_without_the_fix("src/pool.c =top -open -grab -work =end; src/new.c +open +grab +work");
    assert_true(sample_state(10, "main") && sample_row(10, "main")->blocking);
}

TEST(or_rewritten)
{
    merge_up_without_the_fix("src/pool.c =top -open -grab -work +open_and_grab =end");
    assert_true(sample_state(10, "main") && sample_row(10, "main")->blocking);
}

TEST(the_lines_of_another_merged_change_replace_none)
{
    LAND(10, "Stop the leak", .patch = TWO_HUNKS, WANTED);
    LAND(11, "Count", .patch = "src/pool.c =p +count*4 =q");
    PUSH(20, "Set the version", .on = LINE);
    PUSH(21, "Merge branch 'main'", .on = LINE, .head = "main",
         .patch = "src/pool.c =p +count*4 =q");
    assert_state(10, LINE, "likely");
}

TEST(a_merge_that_undoes_it_is_read_though_nothing_else_asks_for_that)
{
    LAND(10, "Stop the leak", .patch = TWO_HUNKS, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = TWO_HUNKS);
    PUSH(30, "Work of its own", .on = OLD);
    PUSH(21, "Merge branch '1.4.x'", .on = LINE, .head = OLD,
         .patch = "src/part30.c +own30*6; " UNDO_BOTH);
    assert_rule(10, 20, "overwritten");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_merge_is_weighed_like_a_backport),
        SAMPLE_TEST(a_merge_can_leave_conflict_markers),
        SAMPLE_TEST(a_conflict_that_is_settled_by_hand_counts_for_its_file_in_a_merge_upwards),
        SAMPLE_TEST(a_newer_line_may_move_on_but_not_merely_undo),
        SAMPLE_TEST(work_in_another_file_is_not_the_newer_line_moving_on),
        SAMPLE_TEST(a_line_can_get_no_more_than_the_one_beneath_it_released),
        SAMPLE_TEST(a_fix_is_needless_where_its_code_was_deleted),
        SAMPLE_TEST(but_not_where_that_was_moved),
        SAMPLE_TEST(or_rewritten),
        SAMPLE_TEST(the_lines_of_another_merged_change_replace_none),
        SAMPLE_TEST(a_merge_that_undoes_it_is_read_though_nothing_else_asks_for_that),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
