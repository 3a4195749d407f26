/* What the lines and the titles alone make of a pair. */
#include "sample.h"

#define TESTS "tests/test_pool.c +cases*50"

static guint count_claims(void)
{
    sample_poll();
    return array_length(sample.analysis->evidence->claims);
}

TEST(only_a_claim_on_another_change_is_collected)
{
    LAND(10, "Stop the leak");
    LAND(20, "Tidy up", .on = LINE, .body = "See #10. Backport of #77.");
    assert_int_equal(count_claims(), 0);
    LAND(21, "Maintenance", .on = LINE, .body = "Backport of #10.");
    assert_int_equal(count_claims(), 1);

    const ClaimEvidence *claim = array_at(sample.analysis->evidence->claims, 0);
    assert_ptr_equal(claim->pair.source, sample_change(10));
    assert_ptr_equal(claim->pair.backport->change, sample_change(21));
}

TEST(a_merge_of_one_branch_into_another_is_no_source)
{
    PUSH(20, "Hotfix", .on = OLD, .patch = FIX);
    LAND(21, "Merge up", .on = LINE, .head = OLD, .by = BY_MERGE, .patch = FIX);
    LAND(22, "Backport of #21", .on = OLD);
    assert_int_equal(count_claims(), 0);
}

TEST(the_same_lines_count_unless_they_came_long_before)
{
    LAND(20, "Maintenance", .on = OLD, .patch = FIX);
    sample_wait(10 * DAY);
    LAND(21, "Upkeep", .on = LINE, .patch = FIX);
    sample_wait(10 * DAY);
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    assert_rule(10, 20, "none");
    assert_rule(10, 21, "same-lines");
}

TEST(with_the_same_title_they_count_however_early)
{
    LAND(20, "Fix the parser", .on = LINE, .patch = FIX);
    LAND(21, "Fix the parser", .on = OLD, .patch = "src/pool.c +other*6");
    sample_wait(60 * DAY);
    LAND(10, "Fix the parser", .patch = FIX, WANTED);
    assert_rule(10, 20, "same-title");
    assert_rule(10, 21, "none");
}

TEST(pieces_count_where_together_they_make_the_whole)
{
    LAND(10, "Harden", .patch = "a.c +a*4; b.c +b*4; c.c +c*4; d.c +d*4", WANTED);
    PUSH(20, "One", .on = LINE, .patch = "a.c +a*4");
    PUSH(21, "Two", .on = OLD, .patch = "b.c +b*4");
    PUSH(22, "Three", .on = LINE, .patch = "c.c +c*4");
    assert_rule(10, 20, "few-lines");
    PUSH(23, "Four", .on = LINE, .patch = "d.c +d*4");
    assert_rule(10, 20, "same-lines");
    assert_rule(10, 21, "few-lines");
    PUSH(24, "Five", .on = LINE, .patch = "b.c +b*4");
    assert_row("done, identical");
    assert_string_equal(sample_row(10, LINE)->backport.sha, HASH(24));
}

TEST(a_bundle_carries_only_what_is_in_it)
{
    for (int number = 10; number < 13; number++)
        LAND(number, "A fix", WANTED);
    LAND(20, "Maintenance", .on = LINE,
         .patch = "src/part10.c +own10*6; src/part12.c +own12*6; src/other.c +more*40");
    assert_state(10, LINE, "done");
    assert_state(11, LINE, "missing");
    assert_state(12, LINE, "done");
}

TEST(a_part_or_a_single_line_inside_a_large_change_is_only_likely)
{
    LAND(10, "Harden", .patch = "a.c +a*6 -old; b.c +b*6 -older", WANTED);
    LAND(11, "Flush the queue", .patch = "c.c +flush", WANTED);
    LAND(20, "Import", .on = LINE, .patch = "a.c +a*6 -old; import.c +import*500");
    LAND(21, "Maintenance", .on = LINE, .patch = "c.c +flush +more*6");
    assert_state(10, LINE, "likely");
    assert_state(11, LINE, "likely");
}

TEST(tests_count_only_with_their_code)
{
    LAND(10, "Stop the leak", .patch = FIX "; " TESTS, WANTED);
    PUSH(20, "Sync", .on = LINE, .patch = TESTS);
    PUSH(21, "Sync", .on = OLD, .patch = TESTS);
    PUSH(22, "The rest", .on = OLD, .patch = FIX);
    assert_rule(10, 20, "tests-alone");
    assert_rule(10, 21, "same-lines");
    assert_state(10, LINE, "likely");
    assert_true(sample_row(10, LINE)->blocking);
    PUSH(23, "The rest", .on = LINE, .patch = FIX);
    assert_row("done, identical");
}

TEST(the_code_counts_without_its_tests)
{
    LAND(10, "Stop the leak", .patch = FIX "; " TESTS, WANTED);
    LAND(20, "Maintenance", .on = LINE, .patch = FIX);
    assert_row("done, identical");
}

TEST(a_file_at_another_path_counts_once_it_is_known_to_have_moved)
{
    LAND(10, "Stop the leak", .patch = "client/util.c +leak*6", WANTED);
    LAND(20, "Maintenance", .on = LINE, .patch = "server/util.c +leak*6");
    assert_rule(10, 20, "other-path");
    LAND(11, "Move", .patch = "shared/util.c from=server/util.c blob=a", WANTED);
    assert_rule(10, 20, "other-path");
    LAND(12, "Move again", .patch = "client/util.c from=shared/util.c blob=a", WANTED);
    assert_rule(10, 20, "same-lines");
}

TEST(so_does_one_of_another_name)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    LAND(20, "Maintenance", .on = LINE, .patch = "src/allocator.c +leak*6 -old");
    assert_rule(10, 20, "other-path");
    LAND(11, "Rename", .patch = "src/pool.c from=src/allocator.c blob=a", WANTED);
    assert_rule(10, 20, "same-lines");
}

TEST(a_sweeping_edit_is_no_moved_file)
{
    LAND(10, "Update the image", .patch = "images/new.docker +base*6 -old", WANTED);
    LAND(20, "Maintenance", .on = LINE,
         .patch = "images/a.docker +base*6 -old; images/b.docker +base*6 -old");
    assert_state(10, LINE, "missing");
}

TEST(an_equal_title_does_not_make_two_paths_one_file)
{
    LAND(10, "Check the size", .patch = "client/util.c +size*6", WANTED);
    LAND(11, "Check the size", .patch = "server/util.c +size*6");
    LAND(20, "Check the size", .on = LINE, .patch = "server/util.c +size*6");
    assert_state(11, LINE, "done");
    assert_state(10, LINE, "likely");
}

TEST(another_modules_manifest_is_another_update)
{
    LAND(10, "Bump leftpad", .patch = "go.mod +two -one; go.sum +sum2*2 -sum1*2", WANTED);
    LAND(20, "Bump leftpad", .on = LINE,
         .patch = "tools/go.mod +two -one; tools/go.sum +sum2*2 -sum1*2");
    LAND(21, "Bump leftpad", .on = OLD, .patch = "go.mod +two -one; go.sum +sum2*2 -sum1*2");
    assert_rule(10, 20, "dependency-update");
    assert_rule(10, 21, "same-title");
}

TEST(removing_the_same_lines_proves_nothing_while_the_added_ones_differ)
{
    LAND(10, "Stop the leak", .patch = "src/pool.c -old*9 +safe", WANTED);
    LAND(20, "Maintenance", .on = LINE, .patch = "src/pool.c -old*9 +unsafe");
    LAND(21, "Upkeep", .on = OLD, .patch = "src/pool.c -old*9 +safe");
    assert_rule(10, 20, "none");
    assert_rule(10, 21, "same-lines");
}

TEST(nor_are_two_bumps_from_one_version_the_same)
{
    LAND(10, "Bump the libraries", .patch = "deps.lock -one*6 +two*6", WANTED);
    LAND(20, "Maintenance", .on = LINE, .patch = "deps.lock -one*6 +patched*6");
    assert_state(10, LINE, "missing");
}

TEST(indenting_a_function_does_not_delete_it)
{
    LAND(10, "Drop the unsafe reader", .patch = "src/reader.c -unsafe*8", WANTED);
    LAND(20, "Maintenance", .on = LINE, .patch = "src/reader.c -unsafe*8 +unsafe*8 +guard");
    assert_rule(10, 20, "none");
}

TEST(adding_a_binary_file_does_not_delete_it)
{
    LAND(10, "Drop the leaked key", .patch = "keys/test.p12 gone blob=a", WANTED);
    LAND(20, "Maintenance", .on = LINE, .patch = "keys/test.p12 new blob=a");
    LAND(21, "Upkeep", .on = OLD, .patch = "keys/test.p12 gone blob=a");
    assert_rule(10, 20, "none");
    assert_rule(10, 21, "same-lines");
}

TEST(an_equal_title_needs_some_lines_or_is_likely_in_the_same_file)
{
    sample_branch("1.3.x", "main");
    LAND(10, "Fix the parser", .patch = "src/parser.c +fix*12");
    LAND(20, "[1.5.x] Fix the parser", .on = LINE, .patch = "src/parser.c +fix*4 +adapted*6");
    LAND(21, "Fix the parser", .on = OLD, .patch = "src/parser.c +other*6");
    LAND(22, "Fix the parser", .on = "1.3.x", .patch = "src/lexer.c +third*6");
    assert_rule(10, 20, "same-title");
    assert_rule(10, 21, "title-alone");
    assert_rule(10, 22, "none");
}

TEST(a_title_that_several_sources_have_proves_nothing)
{
    LAND(10, "Fix the parser", .patch = "src/parser.c +first*12");
    LAND(11, "Fix the parser", .patch = "src/parser.c +second*12");
    LAND(20, "Fix the parser", .on = LINE, .patch = "src/parser.c +second*12");
    assert_rule(10, 20, "none");
    assert_rule(11, 20, "same-title");
}

TEST(a_branchs_fix_is_found_again_on_main)
{
    LAND(20, "Hotfix", .on = LINE, .patch = FIX);
    sample_wait(DAY);
    LAND(30, "Stop the leak", .patch = FIX);
    assert_rule(20, 30, "same-lines");
    assert_state(20, "main", "done");
}

TEST(also_weeks_later_under_the_same_title)
{
    LAND(20, "Stop the leak", .on = LINE, .patch = FIX);
    sample_wait(40 * DAY);
    LAND(30, "Stop the leak", .patch = FIX);
    assert_state(20, "main", "done");
}

TEST(the_same_fix_on_many_branches_is_found_on_each)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    for (int number = 20; number < 90; number++) {
        const char *branch = arena_printf(sample.arena, "0.%d.x", number);

        sample_branch(branch, HASH(99));
        PUSH(number, "Maintenance", .on = branch, .patch = FIX);
    }
    sample_poll();
    assert_int_equal(array_length(sample.results->links), 70);
    assert_rule(10, 89, "same-lines");
}

#define LICENCE "+licence*14"

TEST(a_line_that_many_changes_add_proves_nothing)
{
    LAND(10, "Add a loader", .patch = "src/boot.h new " LICENCE " +boot*5", WANTED);
    PUSH(20, "Mend quotas", .on = LINE, .patch = "compat/vfs.h new " LICENCE " +vfs*4");
    assert_rule(10, 20, "other-path");
    for (int number = 11; number < 14; number++)
        LAND(number, "Add a file", WANTED,
             .patch = arena_printf(sample.arena, "src/f%1$d.c new " LICENCE " +f%1$d*40", number));
    assert_rule(10, 20, "none");
}

TEST(a_bundles_commit_carries_a_source_of_its_subject_however_small_or_late)
{
    LAND(10, "Check the size", .patch = "src/pool.c +checked -unchecked", WANTED);
    LAND(11, "Check the name", .patch = "src/name.c +named -nameless", WANTED);
    sample_wait(90 * DAY);
    LAND(20, "Picks for 1.5.1", .on = LINE, .by = BY_MERGE,
         .commits = {{"Check the size", "src/pool.c +checked -unchecked"},
                     {"Something else", "src/name.c +named -nameless +other*30"}});
    assert_rule(10, 20, "same-title");
    assert_rule(11, 20, "few-lines");
}

TEST(even_one_that_a_later_commit_of_the_bundle_overtook)
{
    LAND(10, "Silence gcc", .patch = "src/build.c +flag", WANTED);
    LAND(11, "Spell it right", .patch = "src/build.c -flag +right", WANTED);
    LAND(20, "Picks for 1.5.1", .on = LINE, .by = BY_MERGE, .patch = "src/build.c +right",
         .commits = {{"Silence gcc", "src/build.c +flag"},
                     {"Spell it right", "src/build.c -flag +right"}});
    assert_state(10, LINE, "done");
    assert_state(11, LINE, "done");
    assert_false(sample_row(11, LINE)->blocking);
}

TEST(a_branchs_commit_is_found_among_those_of_a_later_pr)
{
    PUSH(20, "Escape the path", .on = LINE, .patch = "src/ssh.c +escaped -raw");
    sample_wait(20 * DAY);
    LAND(30, "Harden SSH", .by = BY_MERGE, .patch = "src/ssh.c +escaped +more*40",
         .commits = {{"Rework", "src/ssh.c +raw +more*40"},
                     {"Escape the path", "src/ssh.c +escaped -raw"}});
    assert_state(20, "main", "done");
}

TEST(a_pr_on_main_that_names_a_branchs_change_is_compared_with_it)
{
    LAND(20, "Stop the leak", .on = LINE, .patch = FIX);
    for (int number = 40; number < 45; number++)
        LAND(number, "Other work");
    LAND(30, "Bring #20 here too", .patch = FIX, .author = "dev2");
    assert_state(20, "main", "done");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(only_a_claim_on_another_change_is_collected),
        SAMPLE_TEST(a_merge_of_one_branch_into_another_is_no_source),
        SAMPLE_TEST(the_same_lines_count_unless_they_came_long_before),
        SAMPLE_TEST(with_the_same_title_they_count_however_early),
        SAMPLE_TEST(pieces_count_where_together_they_make_the_whole),
        SAMPLE_TEST(a_bundle_carries_only_what_is_in_it),
        SAMPLE_TEST(a_part_or_a_single_line_inside_a_large_change_is_only_likely),
        SAMPLE_TEST(tests_count_only_with_their_code),
        SAMPLE_TEST(the_code_counts_without_its_tests),
        SAMPLE_TEST(a_file_at_another_path_counts_once_it_is_known_to_have_moved),
        SAMPLE_TEST(so_does_one_of_another_name),
        SAMPLE_TEST(a_sweeping_edit_is_no_moved_file),
        SAMPLE_TEST(an_equal_title_does_not_make_two_paths_one_file),
        SAMPLE_TEST(another_modules_manifest_is_another_update),
        SAMPLE_TEST(removing_the_same_lines_proves_nothing_while_the_added_ones_differ),
        SAMPLE_TEST(nor_are_two_bumps_from_one_version_the_same),
        SAMPLE_TEST(indenting_a_function_does_not_delete_it),
        SAMPLE_TEST(adding_a_binary_file_does_not_delete_it),
        SAMPLE_TEST(an_equal_title_needs_some_lines_or_is_likely_in_the_same_file),
        SAMPLE_TEST(a_title_that_several_sources_have_proves_nothing),
        SAMPLE_TEST(a_branchs_fix_is_found_again_on_main),
        SAMPLE_TEST(also_weeks_later_under_the_same_title),
        SAMPLE_TEST(the_same_fix_on_many_branches_is_found_on_each),
        SAMPLE_TEST(a_line_that_many_changes_add_proves_nothing),
        SAMPLE_TEST(a_bundles_commit_carries_a_source_of_its_subject_however_small_or_late),
        SAMPLE_TEST(even_one_that_a_later_commit_of_the_bundle_overtook),
        SAMPLE_TEST(a_branchs_commit_is_found_among_those_of_a_later_pr),
        SAMPLE_TEST(a_pr_on_main_that_names_a_branchs_change_is_compared_with_it),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
