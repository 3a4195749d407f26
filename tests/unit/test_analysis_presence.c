/* Whether a source's code is on a branch now, line by line. */
#include "sample.h"

/* A request for the other line has its patch fetched. */
#define ALSO_COMPARED .label = "backport " OLD

static void land_and_backport(const char *patch, const char *brought)
{
    LAND(10, "Stop the leak", .patch = patch, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = brought);
}

TEST(a_line_that_never_came_blocks_until_another_change_brings_it)
{
    land_and_backport("src/pool.c =a +first +second +third =b", "src/pool.c =a +first +third =b");
    assert_row("done and blocks, incomplete: lacks src/pool.c:3");
    PUSH(21, "Elsewhere", .on = LINE, .patch = "src/pool.c =x +second +more*9 =y");
    assert_row("done and blocks, incomplete: lacks src/pool.c:3");
    PUSH(22, "Mend", .on = LINE, .patch = "src/pool.c =first +second =third");
    assert_row("done, identical");
}

TEST(so_does_a_removal)
{
    land_and_backport("src/pool.c =a -unsafe +safe*3 =b", "src/pool.c =unsafe +safe*3 =b");
    assert_row("done and blocks, incomplete: lacks the removal of src/pool.c:2");
}

TEST(but_not_that_of_a_line_which_the_branch_never_had)
{
    LAND(11, "Be unsafe", .patch = "src/pool.c =a +unsafe =b", .label = "backport " OLD);
    land_and_backport("src/pool.c =a -unsafe +safe*3 =b", "src/pool.c =a +safe*3 =b");
    assert_row("done, identical");
}

TEST(a_line_that_is_added_twice_must_come_twice)
{
    land_and_backport("src/pool.c =a +check =b =c +check =d", "src/pool.c =c +check =d");
    assert_row("done and blocks, incomplete: lacks src/pool.c:2");
}

TEST(a_fingerprint_of_format_2_does_not_say_how_often)
{
    land_and_backport("src/pool.c =a +check =b =c +check =d", "src/pool.c +check");
    sample_poll();
    ((Fingerprint *)sample_change(20)->patch->files[0].print)->n_places = 0;
    assert_row("done, identical");
}

TEST(a_move_must_come_too)
{
    land_and_backport("src/pool.c =a +lock =work -lock =b +fix*3 =c", "src/pool.c =b +fix*3 =c");
    assert_row("done and blocks, incomplete: lacks src/pool.c:2, the removal of src/pool.c:3");
}

TEST(a_comment_is_no_code_and_stands_in_for_none)
{
    land_and_backport(FIX " +//why", FIX);
    assert_row("done, identical");
    PUSH(21, "Switch it off", .on = LINE, .patch = "src/pool.c -leak*1 +//leak");
    assert_row("done and blocks, incomplete: lacks src/pool.c:6");
}

TEST(a_source_with_no_code_has_no_fidelity)
{
    land_and_backport("docs/pool.md +words*4; src/pool.c +//why", "docs/pool.md +words*3");
    assert_rule(10, 20, "no-code");
    LAND(21, "Backport of #10", .on = LINE, .patch = "src/pool.c +//why");
    assert_row("done, NULL");
}

TEST(other_lines_in_the_same_place_make_it_adapted)
{
    land_and_backport(TWO_HUNKS, "src/pool.c =open +lock*2 =work =free +release =close");
    assert_row("done, adapted: adapted in src/pool.c");
    PUSH(21, "Tidy up", .on = LINE, .patch = "src/pool.c =free -release =close +more*9");
    assert_row("done and blocks, incomplete: lacks src/pool.c:6-7");
}

TEST(those_in_the_place_of_another_hunk_do_not)
{
    land_and_backport(TWO_HUNKS, "src/pool.c =open +lock*1 +grab =work");
    assert_row("done and blocks, incomplete: lacks src/pool.c:6-7");
}

TEST(nor_do_removed_ones_or_too_few)
{
    land_and_backport("a.c -old +first +second; b.c +many*12",
                      "a.c -older +first; b.c +many*3 +one");
    assert_row("done and blocks, incomplete: lacks a.c:2, b.c:1-9");
}

TEST(nor_those_of_another_pick_or_of_a_commit_on_the_way)
{
    LAND(10, "Stop the leak", WANTED, .by = BY_MERGE, .patch = "src/pool.c +leak*4 +last",
         .commits = {{"Try", "src/pool.c +leak*4 +draft +last"}, {"Tidy", "src/pool.c -draft"}});
    LAND(11, "Grow the pool", .patch = "src/pool.c +grow*6");
    PUSH(20, "Try", .on = LINE, .body = PICKED_FROM(OWN_HASH(10, 0)) "\n" PICKED_FROM(HASH(11)),
         .patch = "src/pool.c +leak*4 +draft +grow*6");
    PUSH(21, "Tidy", .on = LINE, .body = PICKED_FROM(OWN_HASH(10, 1)),
         .patch = "src/pool.c -draft");
    PUSH(22, "Braces", .on = LINE, .body = PICKED_FROM(HASH(10)), .patch = "src/pool.c +} blob=a");
    assert_row("done and blocks, incomplete: lacks src/pool.c:5");
}

TEST(a_function_may_be_in_another_file)
{
    land_and_backport("src/pool.c +leak*3; src/free.c +free*3",
                      "src/pool.c +leak*3; src/all.c +free*3 +own*9");
    assert_row("done, identical");
}

TEST(a_rewrite_is_adapted_while_its_own_lines_stay)
{
    land_and_backport(FIX, "src/legacy.c +other*6");
    assert_row("done, adapted: rewritten, with no line in common");
    assert_true(sample_row(10, LINE)->is_rewritten);
    PUSH(21, "Tidy up", .on = LINE, .patch = "src/legacy.c -other*5; src/new.c +more*30");
    assert_state(10, LINE, "likely");
}

TEST(with_a_mirror_it_is_likely_while_the_pick_still_applies)
{
    sample.snapshot.has_mirror = true;
    sample.trial = "conflict";
    land_and_backport(FIX, "src/legacy.c +other*6");
    assert_state(10, LINE, "done");
    sample.trial = "clean";
    PUSH(21, "The head moves", .on = LINE);
    assert_rule(10, 20, "still-applies");
    assert_state(10, LINE, "likely");
}

TEST(a_loss_counts_only_in_the_lines_own_place)
{
    land_and_backport(TWO_HUNKS, TWO_HUNKS);
    PUSH(21, "Drop a function", .on = LINE, .patch = "src/pool.c =x -unlock*1 -body*9 =y");
    assert_row("done, identical");
    PUSH(22, "Rename", .on = LINE, .patch = "src/heap.c from=src/pool.c blob=a");
    PUSH(23, "Tidy up", .on = LINE, .patch = "src/heap.c =free -unlock*2 =close =x +more*9 =y");
    assert_row("done and blocks, incomplete: lacks src/pool.c:6-7");
    assert_contains(sample_row(10, LINE)->note, "commit c0de23aaaa undid that");
}

TEST(a_line_that_main_dropped_too_is_not_lacking_unless_by_a_revert)
{
    land_and_backport("src/pool.c +leak*4 +extra", "src/pool.c +leak*4");
    LAND(11, "Revert \"Stop the leak\"", .patch = "src/pool.c -leak*4 -extra");
    LAND(12, "Revert \"Revert \"Stop the leak\"\"", .patch = "src/pool.c +leak*4 +extra");
    assert_row("done and blocks, incomplete: lacks src/pool.c:5");
    LAND(13, "Simplify", .patch = "src/pool.c -extra", .label = "backport " OLD);
    assert_row("done, identical");
}

TEST(a_release_words_and_a_link_accept_only_what_was_lacking_by_then)
{
    land_and_backport("src/pool.c +leak*9 +a +b +c", "src/pool.c +leak*9 +a +b");
    sample_tag("v1.5.1", LINE);
    assert_row("done, incomplete: lacks src/pool.c:12");
    PUSH(21, "Tidy up", .on = LINE, .patch = "src/pool.c -b");
    assert_row("done and blocks, incomplete: lacks src/pool.c:11-12");
    sample_decide(DECISION_LINK, 10, LINE, "20");
    assert_row("done, incomplete: lacks src/pool.c:11-12");
    PUSH(22, "Partially revert #20", .on = LINE, .body = "Partially reverts #20.",
         .patch = "src/pool.c -a");
    assert_row("done, incomplete: lacks src/pool.c:10-12");
    PUSH(23, "Tidy more", .on = LINE, .patch = "src/pool.c -leak*1");
    assert_row("done and blocks, incomplete: lacks src/pool.c:9-12");
}

TEST(all_of_it_undone_bit_by_bit_is_not_done_even_once_released)
{
    land_and_backport(TWO_HUNKS, TWO_HUNKS);
    PUSH(21, "Tidy up", .on = LINE, .patch = "src/pool.c =open -lock*2 =work");
    PUSH(22, "Tidy more", .on = LINE, .patch = "src/pool.c =free -unlock*2 =close");
    sample_tag("v1.5.1", LINE);
    assert_rule(10, 20, "overwritten");
    assert_state(10, LINE, "likely");
}

TEST(a_bundles_list_is_not_believed_over_its_commits)
{
    LAND(10, "Fix a race", .patch = "src/store.c +race*20 +lock*4", WANTED);
    LAND(11, "Fix a leak", .patch = "src/store.c +lock*4 +leak*20");
    LAND(20, "Picks", .on = LINE, .by = BY_MERGE, .body = "Backport of #10 and #11.",
         .commits = {{"Fix a leak", "src/store.c +lock*4 +leak*20"}, {"Bump", "VERSION +new"}});
    sample_tag("v1.5.1", LINE);
    assert_rule(10, 20, "explained-without");
    assert_rule(11, 20, "claimed");
}

TEST(what_a_branch_inherited_can_be_lost_too)
{
    LAND(10, "Stop the leak", .patch = TWO_HUNKS, WANTED);
    sample_branch(LINE, "main");
    assert_row("inherited, NULL");
    PUSH(20, "Tidy up", .on = LINE, .patch = "src/pool.c =open -lock*2 =work");
    assert_row("inherited and blocks, incomplete: lacks src/pool.c:2-3");
}

TEST(and_if_it_is_reverted_it_has_a_row_though_nobody_asked)
{
    LAND(10, "Stop the leak", .patch = FIX);
    sample_branch(LINE, "main");
    PUSH(20, "Undo", .on = LINE, .body = REVERTS(HASH(10)), .patch = UNFIX);
    assert_row("reverted, NULL");
    FOR_EACH (const LandingResult, landing, sample.results->landings)
        if (landing->change.pr == 10)
            assert_string_equal(landing->inherited_by, "[]");
}

TEST(what_landed_again_is_weighed_in_place_of_the_first_landing)
{
    LAND(10, "Stop the leak", .patch = "fails", WANTED);
    LAND(11, "Revert \"Stop the leak\"", .patch = UNFIX);
    LAND(12, "Reland \"Stop the leak\"", .patch = "src/pool.c =a +leak*30 =b");
    LAND(20, "Backport of #12", .on = LINE, .patch = "src/pool.c =a +leak*1 =b");
    assert_rule(10, 20, "cut-off");
    assert_rule(12, 20, "few-lines");
    LAND(21, "Partial backport of #12", .on = OLD, .patch = "src/pool.c =a +leak*1 =b");
    assert_state(12, OLD, "done");
    assert_true(sample_link(10, 21)->said_partial);
}

TEST(an_open_backport_is_weighed_with_those_that_landed)
{
    LAND(10, "Stop the leak", .patch = "a.c +a*4; b.c +b*4", WANTED);
    OPEN(20, "Backport of #10", .on = LINE, .patch = "a.c +a*4");
    assert_row("pending and blocks, incomplete: lacks b.c:1-4");
}

TEST(a_backport_that_was_forced_off_the_branch_leaves_a_candidate)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    sample_branch(LINE, HASH(99));
    sample_wait(HOUR);
    assert_state(10, LINE, "candidate");
    assert_wanted_by(10, LINE, "dropped");
}

TEST(of_a_large_vendored_update_only_an_untouched_file_is_lacking)
{
    land_and_backport("vendor/z/a.c +a*400; vendor/z/b.c +b*400; vendor/z/c.c +c*4",
                      "vendor/z/a.c +a*400; vendor/z/b.c +b*300");
    assert_row("done and blocks, incomplete: lacks vendor/z/c.c:1-4");
}

TEST(a_line_that_main_only_rewords_or_moves_is_still_lacking)
{
    land_and_backport(TWO_HUNKS, "src/pool.c =open +lock*2 =work");
    LAND(11, "Rename", .patch = "src/pool.c =free -unlock*2 +release*2 =close", ALSO_COMPARED);
    assert_row("done and blocks, incomplete: lacks src/pool.c:6-7");
    LAND(12, "Move", .patch = "src/pool.c =open -lock*2 =work; src/new.c +lock*2", ALSO_COMPARED);
    PUSH(21, "Tidy up", .on = LINE, .patch = "src/pool.c =open -lock*2 =work; src/b.c +more*9");
    assert_state(10, LINE, "likely");
}

TEST(and_so_is_one_that_main_drops_in_another_place)
{
    land_and_backport("a.c =a +x*4 =b =c +unlock =d", "a.c =a +x*4 =b =c +unlock =d");
    PUSH(21, "Tidy up", .on = LINE, .patch = "a.c =c -unlock =d; b.c +more*9");
    LAND(11, "Unlock once", .patch = "a.c =p -unlock =q", ALSO_COMPARED);
    assert_row("done and blocks, incomplete: lacks a.c:8");
}

TEST(the_lines_of_another_change_replace_none_whether_it_was_fetched_or_not)
{
    land_and_backport(TWO_HUNKS, TWO_HUNKS);
    PUSH(11, "Log it", .patch = "src/pool.c =free +log =unlock");
    PUSH(21, "Log it", .on = LINE, .body = PICKED_FROM(HASH(11)),
         .patch = "src/pool.c =free -unlock*2 +log =close");
    assert_row("done and blocks, incomplete: lacks src/pool.c:6-7");
}

TEST(a_line_of_its_own_stands_for_one_hunk_only)
{
    land_and_backport("a.c =a +x*4 =b =c +g*4 =d =e +h*4 =f", "a.c =i +include =j =a +x*4 =b");
    assert_row("done and blocks, incomplete: lacks a.c:14-17");
}

TEST(and_that_is_the_nearest)
{
    land_and_backport("a.c =a +x*3 +call =break =p =q +guard*3 =break",
                      "a.c =a +x*3 +call2 =break");
    assert_row("done and blocks, incomplete: lacks a.c:9-11");
}

TEST(what_came_another_way_needs_nothing_in_its_place)
{
    PUSH(19, "Ahead of main", .on = LINE, .patch = "a.c =c +early*6 =d; b.c +more*30");
    land_and_backport("a.c =a +x*30 =b =c +early*6 +late*3 =d", "a.c =a +x*30 =b =c +other =d");
    assert_row("done, adapted: adapted in a.c");
}

TEST(a_line_is_followed_through_its_rewording)
{
    land_and_backport(TWO_HUNKS, TWO_HUNKS);
    PUSH(21, "Rename", .on = LINE, .patch = "src/pool.c =free -unlock*2 +release*2 =close");
    assert_row("done, adapted: adapted in src/pool.c");
    PUSH(22, "Tidy up", .on = LINE, .patch = "src/pool.c =free -release*2 =close; b.c +more*9");
    assert_row("done and blocks, incomplete: lacks src/pool.c:6-7");
}

TEST(and_into_another_file)
{
    land_and_backport(TWO_HUNKS, TWO_HUNKS);
    PUSH(21, "Split", .on = LINE, .patch = "src/pool.c =free -unlock*2 =close; b.c +unlock*2");
    assert_row("done, identical");
    PUSH(22, "Tidy up", .on = LINE, .patch = "b.c -unlock*2; c.c +more*9");
    assert_row("done and blocks, incomplete: lacks src/pool.c:6-7");
}

TEST(in_a_bundle_a_line_must_come_in_its_own_place)
{
    LAND(11, "Count", .patch = "a.c =p +y*4 +unlock =q");
    LAND(10, "Stop the leak", .patch = "a.c =a +x*4 =b =c +unlock =d", WANTED);
    LAND(20, "Backport #10 and #11", .on = LINE, .patch = "a.c =a +x*4 =b =p +y*4 +unlock =q");
    assert_row("done and blocks, incomplete: lacks a.c:8");
}

TEST(a_line_that_is_only_indented_anew_was_not_removed)
{
    land_and_backport("a.c =a +x*4 =b =c -unsafe =d", "a.c =a +x*4 =b -c -unsafe -d +c +unsafe +d");
    assert_row("done and blocks, incomplete: lacks the removal of a.c:4");
}

TEST(a_file_that_main_split_off_is_not_foreign)
{
    LAND(11, "Split", .patch = "src/pool.c -free*9; src/free.c new +free*9", ALSO_COMPARED);
    land_and_backport("a.c +a*4; src/free.c =free +unlock*6 =close", "a.c +a*4");
    assert_row("done and blocks, incomplete: lacks src/free.c:2-7");
}

TEST(a_file_that_main_renamed_may_be_adapted)
{
    LAND(11, "Rename", .patch = "new.c from=old.c", ALSO_COMPARED);
    land_and_backport("new.c =a -was +fix =b; b.c +y*4", "old.c =a -was2 +fix2 =b; b.c +y*4");
    assert_row("done, adapted: adapted in new.c");
}

TEST(a_file_about_versions_is_code_beyond_a_bump)
{
    land_and_backport("a.c +a*4; semver/version.go -bad +good*8", "a.c +a*4");
    assert_row("done and blocks, incomplete: lacks semver/version.go:1-8");
}

TEST(a_deleted_file_has_lost_every_line)
{
    land_and_backport("a.c +a*4; b.c +b*9; old.c gone -line*20",
                      "a.c +a*4; b.c +b*9; old.c gone -line*10");
    assert_row("done, identical");
    PUSH(21, "Tidy up", .on = LINE, .patch = "a.c gone blob=a");
    assert_row("done and blocks, incomplete: lacks a.c:1-4");
}

TEST(a_partial_revert_accepts_only_what_it_takes_out_of_what_it_names)
{
    land_and_backport("a.c =a +x*9 =b =c +y =d =e +z =f", "a.c =a +x*9 =b =c +y =d =e +z =f");
    PUSH(21, "Tidy up", .on = LINE, .patch = "a.c =c -y =d");
    LAND(22, "Partially revert #20", .on = LINE, .patch = "a.c =e -z =f");
    assert_row("done and blocks, incomplete: lacks a.c:13, a.c:16");
}

TEST(an_update_of_a_dependency_is_no_rewrite_of_code)
{
    land_and_backport(TWO_HUNKS, "package.json -one +two");
    assert_state(10, LINE, "likely");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_line_that_never_came_blocks_until_another_change_brings_it),
        SAMPLE_TEST(so_does_a_removal),
        SAMPLE_TEST(but_not_that_of_a_line_which_the_branch_never_had),
        SAMPLE_TEST(a_line_that_is_added_twice_must_come_twice),
        SAMPLE_TEST(a_fingerprint_of_format_2_does_not_say_how_often),
        SAMPLE_TEST(a_move_must_come_too),
        SAMPLE_TEST(a_comment_is_no_code_and_stands_in_for_none),
        SAMPLE_TEST(a_source_with_no_code_has_no_fidelity),
        SAMPLE_TEST(other_lines_in_the_same_place_make_it_adapted),
        SAMPLE_TEST(those_in_the_place_of_another_hunk_do_not),
        SAMPLE_TEST(nor_do_removed_ones_or_too_few),
        SAMPLE_TEST(nor_those_of_another_pick_or_of_a_commit_on_the_way),
        SAMPLE_TEST(a_function_may_be_in_another_file),
        SAMPLE_TEST(a_rewrite_is_adapted_while_its_own_lines_stay),
        SAMPLE_TEST(with_a_mirror_it_is_likely_while_the_pick_still_applies),
        SAMPLE_TEST(a_loss_counts_only_in_the_lines_own_place),
        SAMPLE_TEST(a_line_that_main_dropped_too_is_not_lacking_unless_by_a_revert),
        SAMPLE_TEST(a_release_words_and_a_link_accept_only_what_was_lacking_by_then),
        SAMPLE_TEST(all_of_it_undone_bit_by_bit_is_not_done_even_once_released),
        SAMPLE_TEST(a_bundles_list_is_not_believed_over_its_commits),
        SAMPLE_TEST(what_a_branch_inherited_can_be_lost_too),
        SAMPLE_TEST(and_if_it_is_reverted_it_has_a_row_though_nobody_asked),
        SAMPLE_TEST(what_landed_again_is_weighed_in_place_of_the_first_landing),
        SAMPLE_TEST(an_open_backport_is_weighed_with_those_that_landed),
        SAMPLE_TEST(a_backport_that_was_forced_off_the_branch_leaves_a_candidate),
        SAMPLE_TEST(of_a_large_vendored_update_only_an_untouched_file_is_lacking),
        SAMPLE_TEST(a_line_that_main_only_rewords_or_moves_is_still_lacking),
        SAMPLE_TEST(and_so_is_one_that_main_drops_in_another_place),
        SAMPLE_TEST(the_lines_of_another_change_replace_none_whether_it_was_fetched_or_not),
        SAMPLE_TEST(a_line_of_its_own_stands_for_one_hunk_only),
        SAMPLE_TEST(and_that_is_the_nearest),
        SAMPLE_TEST(what_came_another_way_needs_nothing_in_its_place),
        SAMPLE_TEST(a_line_is_followed_through_its_rewording),
        SAMPLE_TEST(and_into_another_file),
        SAMPLE_TEST(in_a_bundle_a_line_must_come_in_its_own_place),
        SAMPLE_TEST(a_line_that_is_only_indented_anew_was_not_removed),
        SAMPLE_TEST(a_file_that_main_split_off_is_not_foreign),
        SAMPLE_TEST(a_file_that_main_renamed_may_be_adapted),
        SAMPLE_TEST(a_file_about_versions_is_code_beyond_a_bump),
        SAMPLE_TEST(a_deleted_file_has_lost_every_line),
        SAMPLE_TEST(a_partial_revert_accepts_only_what_it_takes_out_of_what_it_names),
        SAMPLE_TEST(an_update_of_a_dependency_is_no_rewrite_of_code),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
