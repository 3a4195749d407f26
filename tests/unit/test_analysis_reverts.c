/* What becomes of a change after it has landed. */
#include "sample.h"

#define THREE "a.c +a*6; b.c +b*6; c.c +c*6"
#define TESTS "tests/test_pool.c +cases*50"

static void land_and_backport(const char *patch)
{
    LAND(10, "Stop the leak", .patch = patch, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = patch);
}

static const SourceFate *fate_of(int number)
{
    sample_poll();
    return source_fate(sample.analysis->reverts, sample_change(number));
}

TEST(a_revert_that_names_nothing_means_the_last_change_of_its_title)
{
    LAND(10, "Add a cache", WANTED);
    LAND(11, "Add a cache", .patch = FIX, WANTED);
    PUSH(12, "Revert \"Add a cache\"", .patch = UNFIX);
    assert_null(fate_of(10)->reverted_by);
    assert_state(11, LINE, "withdrawn");
}

TEST(a_source_is_out_once_half_of_it_is_reverted)
{
    LAND(10, "Harden", .patch = THREE, WANTED);
    LAND(11, "Revert a part", .body = "Reverts #10.", .patch = "a.c -a*6");
    assert_null(fate_of(10)->reverted_by);
    assert_state(10, LINE, "missing");
    assert_true(sample_row(10, LINE)->blocking);
    LAND(12, "Revert another", .body = "Reverts #10.", .patch = "b.c -b*6");
    assert_state(10, LINE, "withdrawn");
}

TEST(a_pushed_revert_withdraws_it_until_that_is_reverted)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    PUSH(11, "Undo", .body = REVERTS(HASH(10)), .patch = UNFIX);
    assert_state(10, LINE, "withdrawn");
    PUSH(12, "Redo", .body = REVERTS(HASH(11)), .patch = FIX);
    assert_state(10, LINE, "missing");
}

TEST(a_source_lands_again_by_its_title_or_its_lines)
{
    LAND(10, "Add a cache", .patch = FIX, WANTED);
    LAND(11, "Revert \"Add a cache\"", .patch = UNFIX);
    LAND(12, "Reland \"Add an index\"");
    assert_state(10, LINE, "withdrawn");
    LAND(13, "Reland \"Add a cache\"");
    assert_state(10, LINE, "missing");
    LAND(14, "Revert \"Reland \"Add a cache\"\"", .patch = "src/part13.c -own13*6");
    assert_state(10, LINE, "withdrawn");
    LAND(15, "Second attempt", .body = "See #10.", .patch = FIX);
    assert_state(10, LINE, "missing");
    assert_ptr_equal(source_fate(sample.analysis->reverts, sample_change(10))->restored_by,
                     sample_change(15));
}

TEST(a_backport_of_the_second_landing_carries_the_first)
{
    LAND(10, "Add a cache", .patch = FIX, WANTED);
    LAND(11, "Revert \"Add a cache\"", .patch = UNFIX);
    LAND(12, "Reland \"Add a cache\"");
    LAND(20, "Backport of #12", .on = LINE, .patch = "src/part12.c +own12*6");
    assert_rule(10, 20, "relanded");
}

TEST(a_backport_of_the_first_landing_carries_the_second_if_it_has_its_lines)
{
    land_and_backport(FIX);
    LAND(11, "Revert \"Stop the leak\"", .patch = UNFIX);
    LAND(12, "Reland \"Stop the leak\"", .patch = FIX, WANTED);
    assert_rule(12, 20, "relanded");
}

TEST(but_not_if_the_second_mends_it)
{
    land_and_backport(FIX);
    LAND(11, "Revert \"Stop the leak\"", .patch = UNFIX);
    LAND(12, "Reland \"Stop the leak\"", .patch = FIX " +guard*3", WANTED);
    PUSH(21, "Maintenance", .on = OLD, .patch = FIX " +guard*3");
    assert_state(12, LINE, "likely");
    assert_state(12, OLD, "done");
}

TEST(nor_if_the_branch_took_the_revert_too)
{
    land_and_backport(FIX);
    LAND(11, "Revert \"Stop the leak\"", .patch = UNFIX);
    PUSH(21, "Revert \"Stop the leak\"", .on = LINE, .body = PICKED_FROM(HASH(11)), .patch = UNFIX);
    LAND(12, "Second attempt", .patch = FIX, WANTED);
    assert_state(12, LINE, "missing");
}

TEST(a_backport_is_reverted_by_its_title_alone_or_where_no_patch_is_shown)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    LAND(20, "[1.5.x] Stop the leak", .on = LINE, .body = "Backport of #10.", .patch = FIX);
    LAND(11, "Regenerate", .patch = "src/tables.c blob=a", WANTED);
    LAND(21, "[1.5.x] Regenerate", .on = LINE, .body = "Backport of #11.",
         .patch = "src/tables.c blob=a");
    PUSH(22, "Revert \"[1.5.x] Stop the leak\"", .on = LINE);
    LAND(23, "Revert \"[1.5.x] Regenerate\"", .on = LINE, .body = "Reverts #21",
         .patch = "src/tables.c blob=b");
    assert_state(10, LINE, "reverted");
    assert_state(11, LINE, "reverted");
}

TEST(it_is_out_once_half_of_it_is_reverted_commit_by_commit)
{
    LAND(10, "Harden", .patch = THREE, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .by = BY_MERGE,
         .commits = {{"One", "a.c +a*6"}, {"Two", "b.c +b*6"}, {"Three", "c.c +c*6"}});
    PUSH(21, "Undo", .on = LINE, .body = REVERTS(OWN_HASH(20, 0)), .patch = "a.c -a*6");
    assert_state(10, LINE, "done");
    PUSH(22, "Undo", .on = LINE, .body = REVERTS(OWN_HASH(20, 1)), .patch = "b.c -b*6");
    assert_state(10, LINE, "reverted");
}

TEST(less_does_not_count_though_the_revert_names_all_of_it)
{
    land_and_backport(THREE);
    LAND(21, "Revert \"Backport of #10\"", .on = LINE, .body = "Reverts #20", .patch = "a.c -a*6");
    assert_state(10, LINE, "done");
}

TEST(its_code_counts_though_its_tests_stay)
{
    land_and_backport(FIX "; " TESTS);
    LAND(21, "Revert \"Backport of #10\"", .on = LINE, .body = "Reverts #20", .patch = UNFIX);
    assert_state(10, LINE, "reverted");
}

TEST(a_revert_that_repeats_the_trailer_is_no_pick)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    PUSH(20, "Stop the leak", .on = LINE, .body = PICKED_FROM(HASH(10)), .patch = FIX);
    PUSH(21, "Undo", .on = LINE, .patch = UNFIX,
         .body = REVERTS(HASH(20)) "\n\nStop the leak\n\n" PICKED_FROM(HASH(10)));
    assert_state(10, LINE, "reverted");
}

TEST(a_duplicate_is_taken_out_alone)
{
    land_and_backport(FIX);
    LAND(21, "Backport of #10", .on = LINE, .patch = FIX);
    LAND(22, "Revert \"Backport of #10\"", .on = LINE, .body = "Reverts #21", .patch = UNFIX);
    assert_state(10, LINE, "done");
    assert_int_equal(sample_row(10, LINE)->backport.change.pr, 20);
}

TEST(a_bundle_is_reverted_by_one_commit_or_as_a_whole)
{
    LAND(10, "One", .patch = "a.c +a*6", WANTED);
    LAND(11, "Two", .patch = "b.c +b*6", WANTED);
    LAND(20, "Weekly picks", .on = LINE, .by = BY_MERGE,
         .commits = {{"Pick\n\n" PICKED_FROM(HASH(10)), "a.c +a*6"},
                     {"Pick\n\n" PICKED_FROM(HASH(11)), "b.c +b*6"}});
    PUSH(21, "Undo", .on = LINE, .body = REVERTS(OWN_HASH(20, 0)), .patch = "a.c -a*6");
    assert_state(10, LINE, "reverted");
    assert_state(11, LINE, "done");
    LAND(22, "Revert \"Weekly picks\"", .on = LINE, .body = "Reverts #20", .patch = "b.c -b*6");
    assert_state(11, LINE, "reverted");
}

TEST(or_in_part_without_a_word)
{
    LAND(10, "One", .patch = "a.c +a*6", WANTED);
    LAND(11, "Two", .patch = "b.c +b*6", WANTED);
    LAND(20, "Maintenance", .on = LINE, .patch = "a.c +a*6; b.c +b*6");
    PUSH(21, "Back out for now", .on = LINE, .patch = "a.c -a*6");
    assert_state(10, LINE, "reverted");
    assert_state(11, LINE, "done");
}

TEST(reverting_a_merge_with_no_pr_takes_out_its_picks)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    sample_branch("picks", LINE);
    PUSH(20, "Stop the leak", .on = "picks", .body = PICKED_FROM(HASH(10)), .patch = FIX);
    PUSH(21, "Merge branch 'picks' into " LINE, .on = LINE, .head = "picks", .patch = FIX);
    assert_state(10, LINE, "done");
    assert_int_equal(sample_row(10, LINE)->backport.change.pr, 0);
    PUSH(22, "Undo", .on = LINE, .body = REVERTS(HASH(21)));
    assert_state(10, LINE, "reverted");
}

TEST(a_revert_of_the_revert_restores_it)
{
    land_and_backport(FIX);
    PUSH(21, "Undo", .on = LINE, .body = REVERTS(HASH(20)), .patch = UNFIX);
    assert_rule(10, 20, "reverted");
    assert_ptr_equal(sample_link(10, 20)->cause, sample_change(21));
    PUSH(22, "Redo", .on = LINE, .body = REVERTS(HASH(21)), .patch = FIX);
    assert_rule(10, 22, "restored");
    assert_state(10, LINE, "done");
}

TEST(taking_back_a_part_of_a_revert_puts_back_only_that)
{
    LAND(10, "One", .patch = "a.c +a*6", WANTED);
    LAND(11, "Two", .patch = "b.c +b*6", WANTED);
    LAND(20, "Backport of #10 and #11", .on = LINE, .patch = "a.c +a*6; b.c +b*6");
    PUSH(21, "Undo", .on = LINE, .body = REVERTS(HASH(20)), .patch = "a.c -a*6; b.c -b*6");
    PUSH(22, "Redo", .on = LINE, .body = REVERTS(HASH(21)), .patch = "a.c +a*6");
    assert_state(10, LINE, "done");
    assert_state(11, LINE, "reverted");
}

TEST(a_revert_in_passing_must_be_borne_out_by_the_patch)
{
    land_and_backport(FIX);
    LAND(21, "Speed up the parser", .on = LINE, .body = "This reverts #20.");
    assert_rule(10, 20, "claimed");
    LAND(22, "Speed it up more", .on = LINE, .body = "This reverts #20.",
         .patch = UNFIX "; src/parser.c +fast*20");
    assert_rule(10, 20, "reverted");
}

TEST(a_silent_revert_must_be_an_exact_inverse)
{
    land_and_backport(THREE);
    PUSH(21, "Simplify", .on = LINE, .patch = "a.c -a*2");
    assert_rule(10, 20, "claimed");
    PUSH(22, "Back out for now", .on = LINE, .patch = "a.c -a*6; b.c -b*6; c.c -c*6");
    assert_rule(10, 20, "reverted");
}

TEST(a_picked_revert_names_the_source_or_another_lines_backport)
{
    sample_branch("1.3.x", HASH(99));
    land_and_backport("src/tables.c blob=a");
    LAND(30, "Backport of #10", .on = OLD, .patch = "src/tables.c blob=b");
    LAND(40, "Backport of #10", .on = "1.3.x", .patch = "src/tables.c blob=c");
    PUSH(31, "Undo", .on = OLD, .body = REVERTS(HASH(10)), .patch = "src/tables.c blob=d");
    PUSH(41, "Undo", .on = "1.3.x", .body = REVERTS(HASH(20)), .patch = "src/tables.c blob=e");
    assert_rule(10, 20, "claimed");
    assert_rule(10, 30, "reverted");
    assert_rule(10, 40, "reverted");
}

TEST(the_backport_of_mains_revert_takes_the_source_out)
{
    land_and_backport(FIX);
    LAND(11, "Back out the pool's fix", .body = "Reverts #10.", .patch = UNFIX);
    assert_rule(10, 20, "claimed");
    LAND(21, "Backport of #11", .on = LINE, .patch = "src/legacy.c +by_hand*4");
    assert_rule(10, 20, "reverted");
}

TEST(what_only_looked_like_an_earlier_change_is_not_done)
{
    LAND(10, "Set a limit", .patch = FIX);
    PUSH(20, "Maintenance", .on = LINE, .patch = FIX);
    LAND(11, "Do without the limit", .patch = UNFIX);
    LAND(21, "Backport of #11", .on = LINE, .patch = UNFIX);
    LAND(12, "Limit it after all", .patch = FIX, WANTED);
    assert_state(12, LINE, "missing");
    assert_state(10, LINE, "done");
}

TEST(one_pr_reverts_a_bad_backport_and_picks_again)
{
    land_and_backport(FIX);
    LAND(21, "Try again", .on = LINE, .by = BY_MERGE, .patch = "src/pool.c +mended",
         .commits = {{"Undo\n\n" REVERTS(HASH(20)), UNFIX},
                     {"Pick\n\n" PICKED_FROM(HASH(10)), FIX " +mended"}});
    assert_state(10, LINE, "done");
    assert_int_equal(sample_row(10, LINE)->backport.change.pr, 21);
}

TEST(two_copies_that_a_merge_made_one_go_with_one_revert)
{
    land_and_backport(FIX);
    LAND(30, "Backport of #10", .on = OLD, .patch = FIX);
    PUSH(21, "Catch up", .on = LINE, .head = OLD, .patch = "");
    PUSH(22, "Undo", .on = LINE, .body = REVERTS(HASH(20)), .patch = UNFIX);
    assert_state(10, LINE, "reverted");
}

TEST(a_copy_that_one_merge_brings_with_its_revert_takes_nothing_out)
{
    land_and_backport(FIX);
    LAND(30, "Backport of #10", .on = OLD, .patch = FIX);
    PUSH(31, "Undo", .on = OLD, .body = REVERTS(HASH(30)), .patch = UNFIX);
    PUSH(21, "Catch up", .on = LINE, .head = OLD, .patch = "");
    assert_state(10, LINE, "done");
}

TEST(a_revert_is_no_likely_backport)
{
    LAND(20, "Try a pool", .on = LINE, .patch = "src/pool.c -leak*3 +trial*9");
    LAND(10, "Stop the leak", .patch = "src/pool.c +leak*12", WANTED);
    LAND(21, "Revert \"Try a pool\"", .on = LINE, .patch = "src/pool.c +leak*3 -trial*9");
    assert_state(10, LINE, "missing");
}

TEST(reverting_a_merge_of_main_takes_out_what_it_brought)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    PUSH(20, "Set the version", .on = LINE);
    PUSH(21, "Merge branch 'main'", .on = LINE, .head = "main", .patch = FIX);
    assert_state(10, LINE, "inherited");
    PUSH(22, "Undo", .on = LINE, .body = REVERTS(HASH(21)), .patch = UNFIX);
    assert_state(10, LINE, "reverted");
}

TEST(a_revert_counts_where_it_was_merged_to_with_its_lines)
{
    LAND(10, "Add a cache", .patch = FIX, WANTED);
    LAND(11, "Add an index", .patch = "src/index.c +index*6", WANTED);
    sample_branch("1.6.x", "main");
    PUSH(20, "Undo", .on = "1.6.x", .body = REVERTS(HASH(10)), .patch = UNFIX);
    PUSH(21, "Undo", .on = "1.6.x", .body = REVERTS(HASH(11)), .patch = "src/index.c -index*6");
    assert_state(10, LINE, "missing");
    PUSH(30, "Merge branch '1.6.x'", .head = "1.6.x", .patch = UNFIX);
    assert_state(10, LINE, "withdrawn");
    assert_state(11, LINE, "missing");
    PUSH(22, "Redo", .on = "1.6.x", .body = REVERTS(HASH(20)), .patch = FIX);
    PUSH(31, "Merge branch '1.6.x'", .head = "1.6.x", .patch = FIX);
    assert_state(10, LINE, "missing");
}

TEST(an_open_revert_is_noted_and_takes_nothing_out)
{
    land_and_backport(FIX);
    CLOSE(21, "Revert \"Backport of #10\"", .on = LINE, .body = "Reverts #20", .patch = UNFIX);
    sample_poll();
    assert_int_equal(sample_row(10, LINE)->open_revert, 0);
    OPEN(22, "Back out for now", .on = LINE, .patch = UNFIX);
    assert_state(10, LINE, "done");
    assert_int_equal(sample_row(10, LINE)->open_revert, 22);
}

TEST(conflict_markers_count_until_they_are_removed)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX " +<<<");
    LAND(30, "Backport of #10", .on = OLD, .patch = FIX "; docs/merging.md +<<<");
    assert_rule(10, 20, "conflict-markers");
    assert_rule(10, 30, "claimed");
    PUSH(21, "Settle the conflict", .on = LINE, .patch = "src/pool.c -<<<");
    assert_rule(10, 20, "claimed");
}

TEST(a_merge_that_brings_a_backport_without_its_lines)
{
    sample_branch("1.6.x", "main");
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    LAND(20, "Backport of #10", .on = OLD, .patch = FIX);
    assert_state(10, LINE, "missing");
    PUSH(21, "Merge branch '1.4.x'", .on = LINE, .head = OLD, .patch = "");
    PUSH(22, "Merge branch '1.4.x'", .on = "1.6.x", .head = OLD, .patch = "src/pool.c +settled*4");
    assert_state(10, LINE, "likely");
    assert_int_equal(links_first(sample.analysis->reverts->links, sample_change(10),
                                 sample_line(LINE), LINK_LIKELY)
                         ->rule,
                     RULE_MERGED_WITHOUT_LINES);
    assert_state(10, "1.6.x", "done");
    assert_int_equal(sample_row(10, "1.6.x")->backport.change.pr, 20);
}

TEST(tests_that_outlast_the_code_show_nothing)
{
    LAND(10, "Stop the leak", .patch = FIX "; " TESTS, WANTED);
    PUSH(20, "Sync", .on = LINE, .patch = TESTS);
    PUSH(21, "The rest", .on = LINE, .patch = FIX);
    assert_rule(10, 20, "same-lines");
    PUSH(22, "Undo", .on = LINE, .body = REVERTS(HASH(21)), .patch = UNFIX);
    assert_rule(10, 20, "tests-alone");
    assert_state(10, LINE, "reverted");
}

TEST(a_later_backport_wipes_out_an_earlier_one)
{
    land_and_backport(FIX);
    LAND(11, "Grow the pool", .patch = "src/pool.c +grow*6");
    LAND(21, "Backport of #11", .on = LINE, .patch = "src/pool.c +grow*6 -leak*6");
    assert_rule(10, 20, "overwritten");
    assert_ptr_equal(sample_link(10, 20)->cause, sample_change(21));
}

TEST(so_it_does_a_fix_of_one_line)
{
    land_and_backport("src/pool.c +checked -unchecked");
    LAND(11, "Grow the pool", .patch = "src/pool.c +grow*6");
    LAND(21, "Backport of #11", .on = LINE, .patch = "src/pool.c +grow*6 -checked +unchecked");
    LAND(30, "Backport of #10", .on = OLD, .patch = "src/pool.c +checked -unchecked");
    LAND(31, "Backport of #11", .on = OLD, .patch = "src/pool.c +grow*6 -checked +rechecked");
    assert_rule(10, 20, "overwritten");
    assert_rule(10, 30, "claimed");
}

TEST(and_a_fix_that_only_deleted_code)
{
    land_and_backport("src/pool.c -unsafe*4");
    LAND(11, "Grow the pool", .patch = "src/pool.c +grow*6");
    LAND(21, "Backport of #11", .on = LINE, .patch = "src/pool.c +grow*6 +unsafe*4");
    LAND(30, "Backport of #10", .on = OLD, .patch = "src/pool.c -unsafe*4");
    LAND(31, "Backport of #11", .on = OLD, .patch = "src/pool.c +grow*6 +unsafe*1");
    assert_rule(10, 20, "overwritten");
    assert_rule(10, 30, "claimed");
}

TEST(not_if_main_dropped_the_lines_too_or_they_only_moved)
{
    land_and_backport(FIX);
    PUSH(21, "Split the file", .on = LINE, .patch = "src/pool.c -leak*6; src/free.c +leak*6");
    assert_rule(10, 20, "claimed");
    LAND(30, "Backport of #10", .on = OLD, .patch = FIX);
    LAND(11, "Redesign the pool", .patch = "src/pool.c +design*9 -leak*6");
    LAND(31, "Backport of #11", .on = OLD, .patch = "src/pool.c +design*9 -leak*6");
    assert_rule(10, 30, "claimed");
    assert_state(10, OLD, "done");
}

TEST(a_revert_of_lines_that_cannot_be_seen_is_believed)
{
    LAND(10, "Mend the table", .patch = "src/table.c blob=2", WANTED);
    LAND(11, "Mend the font", .patch = "fonts/sans.ttf blob=2", WANTED);
    LAND(12, "Stop the leak", .patch = FIX, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = "src/table.c blob=2");
    LAND(21, "Mend the font", .on = LINE, .patch = "fonts/sans.ttf blob=2");
    LAND(22, "Backport of #12", .on = LINE, .patch = FIX);
    for (int number = 10; number <= 12; number++)
        assert_state(number, LINE, "done");

    LAND(30, "Revert \"Backport of #10\"", .on = LINE, .body = "Reverts #20",
         .patch = "src/table.c blob=1");
    LAND(31, "Go back", .on = LINE, .body = "Reverts #21", .patch = "fonts/sans.ttf blob=1");
    LAND(32, "Go back too", .on = LINE, .body = "Reverts #22", .patch = "src/pool.c blob=1");
    for (int number = 10; number <= 12; number++)
        assert_state(number, LINE, "reverted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_revert_that_names_nothing_means_the_last_change_of_its_title),
        SAMPLE_TEST(a_source_is_out_once_half_of_it_is_reverted),
        SAMPLE_TEST(a_pushed_revert_withdraws_it_until_that_is_reverted),
        SAMPLE_TEST(a_source_lands_again_by_its_title_or_its_lines),
        SAMPLE_TEST(a_backport_of_the_second_landing_carries_the_first),
        SAMPLE_TEST(a_backport_of_the_first_landing_carries_the_second_if_it_has_its_lines),
        SAMPLE_TEST(but_not_if_the_second_mends_it),
        SAMPLE_TEST(nor_if_the_branch_took_the_revert_too),
        SAMPLE_TEST(a_backport_is_reverted_by_its_title_alone_or_where_no_patch_is_shown),
        SAMPLE_TEST(it_is_out_once_half_of_it_is_reverted_commit_by_commit),
        SAMPLE_TEST(less_does_not_count_though_the_revert_names_all_of_it),
        SAMPLE_TEST(its_code_counts_though_its_tests_stay),
        SAMPLE_TEST(a_revert_that_repeats_the_trailer_is_no_pick),
        SAMPLE_TEST(a_duplicate_is_taken_out_alone),
        SAMPLE_TEST(a_bundle_is_reverted_by_one_commit_or_as_a_whole),
        SAMPLE_TEST(or_in_part_without_a_word),
        SAMPLE_TEST(reverting_a_merge_with_no_pr_takes_out_its_picks),
        SAMPLE_TEST(a_revert_of_the_revert_restores_it),
        SAMPLE_TEST(taking_back_a_part_of_a_revert_puts_back_only_that),
        SAMPLE_TEST(a_revert_in_passing_must_be_borne_out_by_the_patch),
        SAMPLE_TEST(a_silent_revert_must_be_an_exact_inverse),
        SAMPLE_TEST(a_picked_revert_names_the_source_or_another_lines_backport),
        SAMPLE_TEST(the_backport_of_mains_revert_takes_the_source_out),
        SAMPLE_TEST(what_only_looked_like_an_earlier_change_is_not_done),
        SAMPLE_TEST(one_pr_reverts_a_bad_backport_and_picks_again),
        SAMPLE_TEST(two_copies_that_a_merge_made_one_go_with_one_revert),
        SAMPLE_TEST(a_copy_that_one_merge_brings_with_its_revert_takes_nothing_out),
        SAMPLE_TEST(a_revert_is_no_likely_backport),
        SAMPLE_TEST(reverting_a_merge_of_main_takes_out_what_it_brought),
        SAMPLE_TEST(a_revert_counts_where_it_was_merged_to_with_its_lines),
        SAMPLE_TEST(an_open_revert_is_noted_and_takes_nothing_out),
        SAMPLE_TEST(conflict_markers_count_until_they_are_removed),
        SAMPLE_TEST(a_merge_that_brings_a_backport_without_its_lines),
        SAMPLE_TEST(tests_that_outlast_the_code_show_nothing),
        SAMPLE_TEST(a_later_backport_wipes_out_an_earlier_one),
        SAMPLE_TEST(so_it_does_a_fix_of_one_line),
        SAMPLE_TEST(and_a_fix_that_only_deleted_code),
        SAMPLE_TEST(not_if_main_dropped_the_lines_too_or_they_only_moved),
        SAMPLE_TEST(a_revert_of_lines_that_cannot_be_seen_is_believed),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
