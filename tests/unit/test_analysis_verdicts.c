/* Each row's state, and whether it is whole and blocks. */
#include "sample.h"

#define THREE_COMMITS                                                                              \
    .commits = {{"Free the key", "key.c +key*4"},                                                  \
                {"Free the value", "value.c +value*4"},                                            \
                {"Free the table", "table.c +table*12"}}

static const char *wholeness_of(int number, const char *branch)
{
    assert_state(number, branch, "done");

    const VerdictResult *row = sample_row(number, branch);
    return row->blocking ? "blocks" : row->backport.partial ? "partial" : "whole";
}
#define assert_wholeness(number, branch, word)                                                     \
    assert_string_equal(wholeness_of(number, branch), word)

TEST(states_take_precedence_in_order)
{
    LAND(10, "Stop the leak", .patch = "src/pool.c +leak*12", WANTED);
    assert_state(10, LINE, "missing");
    LAND(20, "Maintenance", .on = LINE, .patch = "src/pool.c +leak*3 +more*20");
    assert_state(10, LINE, "likely");
    OPEN(21, "Backport of #10", .on = LINE, .patch = "src/pool.c +leak*12");
    assert_state(10, LINE, "pending");
    assert_true(sample_row(10, LINE)->blocking);
    sample_decide(DECISION_WAIVE, 10, LINE, NULL);
    assert_state(10, LINE, "waived");
    assert_false(sample_row(10, LINE)->blocking);
    LAND(22, "Backport of #10", .on = LINE, .patch = "src/pool.c +leak*12");
    assert_state(10, LINE, "done");
    assert_false(sample_row(10, LINE)->blocking);
}

TEST(reverted_blocks_if_wanted_and_gives_way_to_a_waiver_or_a_new_backport)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    PUSH(21, "Undo", .on = LINE, .body = REVERTS(HASH(20)), .patch = UNFIX);
    assert_row("reverted, NULL");
    sample_label(10, "backport " LINE);
    assert_row("reverted and blocks, NULL");
    sample_decide(DECISION_WAIVE, 10, LINE, NULL);
    assert_row("waived, NULL");
    sample.snapshot.decisions = NULL;
    OPEN(22, "Backport of #10", .on = LINE, .patch = FIX);
    assert_row("pending and blocks, identical");
    LAND(23, "Backport of #10", .on = LINE, .patch = FIX);
    assert_row("done, identical");
    assert_int_equal(sample_row(10, LINE)->backport.change.pr, 23);
}

TEST(inherited_goes_before_a_skip_label)
{
    policy_add_rule(sample.policy, "1.*")->skip_labels = g_strsplit("risky", ",", -1);
    LAND(10, "Stop the leak", WANTED);
    sample_label(10, "risky");
    assert_row("waived, NULL");
    sample_branch(LINE, "main");
    assert_row("inherited, NULL");
}

TEST(what_both_branches_reverted_is_withdrawn)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    LAND(11, "Revert \"Stop the leak\"", .body = "Reverts #10", .patch = UNFIX);
    assert_state(10, LINE, "done");
    assert_state(11, LINE, "missing");
    LAND(21, "Backport of #11", .on = LINE, .patch = UNFIX);
    assert_state(10, LINE, "withdrawn");
    assert_false(sample_row(10, LINE)->blocking);
}

TEST(a_branch_that_took_in_a_change_and_its_revert_has_not_inherited_it)
{
    LAND(10, "Add a cache", .patch = FIX, .label = "backport 1.6.x");
    sample_label(10, "backport 1.7.x");
    sample_branch("1.6.x", "main");
    LAND(11, "Revert \"Add a cache\"", .patch = UNFIX);
    sample_branch("1.7.x", "main");
    assert_state(10, "1.6.x", "inherited");
    assert_state(10, "1.7.x", "withdrawn");
}

TEST(nor_if_it_was_cut_before_the_change_landed_again)
{
    LAND(10, "Add a cache", .patch = FIX, .label = "backport 1.6.x");
    sample_label(10, "backport 1.7.x");
    LAND(11, "Revert \"Add a cache\"", .patch = UNFIX);
    sample_branch("1.6.x", "main");
    LAND(12, "Reland \"Add a cache\"", .patch = FIX);
    sample_branch("1.7.x", "main");
    assert_state(10, "1.6.x", "reverted");
    assert_state(10, "1.7.x", "inherited");
    LAND(20, "Backport of #12", .on = "1.6.x", .patch = FIX);
    assert_state(10, "1.6.x", "done");
}

TEST(a_merge_of_main_that_drops_the_lines_is_only_likely)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    sample_label(10, "backport " OLD);
    PUSH(20, "Merge branch 'main'", .on = LINE, .head = "main", .patch = "");
    PUSH(21, "Merge branch 'main'", .on = OLD, .head = "main", .patch = FIX);
    assert_state(10, LINE, "likely");
    assert_contains(sample_row(10, LINE)->note, "but not its lines");
    assert_state(10, OLD, "inherited");
}

TEST(a_port_that_main_reverts_is_no_longer_done)
{
    sample.policy->forward = FORWARD_ALWAYS;
    LAND(20, "Hotfix", .on = LINE, .patch = FIX);
    LAND(10, "Stop the leak", .body = "Forward-port of #20.", .patch = FIX);
    assert_state(20, "main", "done");
    PUSH(11, "Undo", .body = REVERTS(HASH(10)), .patch = UNFIX);
    assert_state(20, "main", "reverted");
    PUSH(12, "Redo", .body = REVERTS(HASH(11)), .patch = FIX);
    assert_state(20, "main", "done");
}

TEST(in_a_flow_a_merge_that_drops_a_change_is_doubted_until_a_release)
{
    for (int round = 0; round < 2; round++) {
        PUSH(10 + round, "Earlier work", .on = OLD);
        PUSH(30 + round, "Catch up", .on = LINE, .head = OLD);
    }
    LAND(20, "Stop the leak", .on = OLD, .patch = FIX);
    LAND(21, "Check the size", .on = OLD, .patch = "src/size.c +check*4");
    PUSH(32, "Catch up", .on = LINE, .head = OLD, .patch = "src/size.c +check*4");
    LAND(22, "Close the socket", .on = OLD, .patch = "src/socket.c +close*4");
    PUSH(33, "Catch up", .on = LINE, .head = OLD, .patch = "");
    assert_state(20, LINE, "likely");
    assert_state(21, LINE, "inherited");
    assert_state(22, LINE, "likely");
    sample_tag("v1.5.1", LINE);
    assert_state(20, LINE, "inherited");
    assert_false(sample_row(20, LINE)->blocking);
}

TEST(what_was_merged_up_and_reverted_there_is_not_inherited)
{
    LAND(20, "Hotfix", .on = OLD, .patch = FIX);
    sample_decide(DECISION_WANT, 20, LINE, NULL);
    sample_decide(DECISION_WANT, 20, "main", NULL);
    PUSH(30, "Catch up", .on = LINE, .head = OLD, .patch = FIX);
    PUSH(40, "Catch up", .head = OLD, .patch = FIX);
    assert_state(20, LINE, "inherited");
    assert_state(20, "main", "inherited");
    PUSH(31, "Undo", .on = LINE, .body = REVERTS(HASH(20)), .patch = UNFIX);
    PUSH(41, "Undo", .body = REVERTS(HASH(20)), .patch = UNFIX);
    assert_state(20, LINE, "reverted");
    assert_state(20, "main", "reverted");
    PUSH(32, "Redo", .on = LINE, .body = REVERTS(HASH(31)), .patch = FIX);
    PUSH(42, "Redo", .body = REVERTS(HASH(41)), .patch = FIX);
    assert_state(20, LINE, "done");
    assert_state(20, "main", "inherited");
}

TEST(a_revert_that_was_merged_up_with_it_blocks_nothing)
{
    LAND(20, "Hotfix", .on = OLD, .patch = FIX);
    sample_decide(DECISION_WANT, 20, LINE, NULL);
    PUSH(21, "Undo", .on = OLD, .body = REVERTS(HASH(20)), .patch = UNFIX);
    PUSH(30, "Catch up", .on = LINE, .head = OLD, .patch = "src/pool.c +other");
    sample_poll();
    assert_false(sample_row(20, LINE)->blocking);
}

TEST(only_code_makes_a_backport_partial)
{
    LAND(10, "Stop the leak", WANTED,
         .patch = FIX "; CHANGELOG.md +notes*9; tests/t.c +cases*9; docs/a.md +words*9; "
                      ".github/workflows/ci.yml +job*9; src/stats.c +count");
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX "; src/stats.c +count");
    LAND(21, "Backport of #10", .on = OLD, .patch = FIX);
    assert_wholeness(10, LINE, "whole");
    assert_wholeness(10, OLD, "partial");
    assert_string_equal(sample_row(10, OLD)->backport.left_out, "[\"src/stats.c\"]");
}

TEST(nor_does_a_file_that_the_branch_never_had)
{
    LAND(10, "Add a cache", .patch = "src/cache.c new +cache*20", .label = "backport " OLD);
    LAND(11, "Stop the leak", .patch = FIX "; src/cache.c +free*2", WANTED);
    LAND(20, "Backport of #11", .on = LINE, .patch = FIX);
    LAND(21, "Backport of #10", .on = OLD, .patch = "src/cache.c new +cache*20");
    LAND(22, "Backport of #11", .on = OLD, .patch = FIX);
    assert_wholeness(11, LINE, "whole");
    assert_wholeness(11, OLD, "partial");
}

TEST(most_of_the_code_staying_behind_blocks_unless_it_was_adapted)
{
    LAND(10, "Stop the leak", .patch = "src/pool.c +tidy*3 +leak*9", WANTED);
    sample_label(10, "backport " OLD);
    PUSH(20, "Pick", .on = LINE, .body = PICKED_FROM(HASH(10)), .patch = "src/pool.c +tidy*3");
    PUSH(21, "Pick", .on = OLD, .body = PICKED_FROM(HASH(10)),
         .patch = "src/pool.c +tidy*3 +adapted*8");
    assert_wholeness(10, LINE, "blocks");
    assert_wholeness(10, OLD, "whole");
    sample_tag("v1.5.1", LINE);
    assert_wholeness(10, LINE, "partial");
}

TEST(a_pick_that_keeps_the_tests_and_loses_the_fix_blocks)
{
    LAND(10, "Stop the leak", .patch = FIX "; tests/t.c +cases*20; src/log.c +trace", WANTED);
    PUSH(20, "Pick", .on = LINE, .body = PICKED_FROM(HASH(10)),
         .patch = "tests/t.c +cases*20; src/log.c +trace");
    assert_wholeness(10, LINE, "blocks");
}

TEST(one_that_loses_a_fix_of_two_lines_is_only_likely)
{
    LAND(10, "Check the size", .patch = "src/pool.c +checked -unchecked; VERSION +new -old",
         WANTED);
    PUSH(20, "Pick", .on = LINE, .body = PICKED_FROM(HASH(10)), .patch = "VERSION +new -old");
    assert_state(10, LINE, "likely");
}

TEST(a_pick_with_no_file_at_all_is_only_likely)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    PUSH(20, "Pick", .on = LINE, .body = PICKED_FROM(HASH(10)), .patch = "");
    assert_state(10, LINE, "likely");
}

TEST(a_commit_that_stays_behind_blocks_unless_all_was_rewritten)
{
    LAND(10, "Free everything", THREE_COMMITS, WANTED);
    sample_label(10, "backport " OLD);
    LAND(20, "Backport of #10", .on = LINE, .patch = "table.c +table*12");
    LAND(21, "Backport of #10", .on = OLD, .patch = "legacy.c +free_all*9");
    assert_wholeness(10, LINE, "blocks");
    assert_contains(sample_row(10, LINE)->note, "lacks key.c:1-4, value.c:1-4");
    assert_wholeness(10, OLD, "whole");
    sample_decide(DECISION_WAIVE, 10, LINE, NULL);
    assert_wholeness(10, LINE, "partial");
}

TEST(or_the_backport_says_that_it_is_partial)
{
    LAND(10, "Free everything", THREE_COMMITS, WANTED);
    LAND(20, "Free less", .on = LINE, .body = "Minimal backport of #10",
         .patch = "table.c +table*12");
    assert_wholeness(10, LINE, "partial");
}

TEST(the_last_commit_of_a_rebase_is_not_all_of_it)
{
    LAND(10, "Free everything", THREE_COMMITS, .by = BY_REBASE, WANTED);
    PUSH(20, "Free the table", .on = LINE, .body = PICKED_FROM(HASH(10)),
         .patch = "table.c +table*12");
    assert_wholeness(10, LINE, "blocks");
    assert_true(sample_row(10, LINE)->backport.partial);
}

TEST(several_backports_add_up)
{
    LAND(10, "Free everything", THREE_COMMITS, .by = BY_MERGE, WANTED);
    PUSH(20, "Pick", .on = LINE, .body = PICKED_FROM(OWN_HASH(10, 2)),
         .patch = "table.c +table*12");
    PUSH(21, "Pick", .on = LINE, .body = PICKED_FROM(OWN_HASH(10, 0)), .patch = "key.c +key*4");
    assert_wholeness(10, LINE, "blocks");
    PUSH(22, "Pick", .on = LINE, .body = PICKED_FROM(OWN_HASH(10, 1)), .patch = "value.c +value*4");
    assert_wholeness(10, LINE, "whole");
    assert_string_equal(sample_row(10, LINE)->backport.sha, HASH(22));
}

TEST(a_trial_pick_says_how_it_applies_or_that_the_code_is_there)
{
    sample.snapshot.has_mirror = true;
    sample.trial = "conflict";
    LAND(10, "Stop the leak", WANTED);
    assert_state(10, LINE, "missing");
    assert_int_equal(sample_row(10, LINE)->applies, APPLIES_CONFLICT);

    sample.trial = TRIAL_ANSWER_NAMES[TRIAL_PRESENT];
    assert_state(10, LINE, "missing");
    PUSH(20, "The head moves", .on = LINE);
    assert_state(10, LINE, "done");
    assert_int_equal(sample_row(10, LINE)->backport.evidence, EVIDENCE_TREE);
}

TEST(code_between_conflict_markers_is_not_there)
{
    sample.snapshot.has_mirror = true;
    sample.trial = TRIAL_ANSWER_NAMES[TRIAL_PRESENT];
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX " +<<<");
    assert_state(10, LINE, "likely");
}

TEST(nothing_blocks_a_retired_branch)
{
    LAND(10, "Stop the leak", .label = "backport " OLD);
    assert_state(10, OLD, "missing");
    sample_wait(sample.policy->retire_after);
    assert_state(10, OLD, "missing");
    assert_false(sample_row(10, OLD)->blocking);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(states_take_precedence_in_order),
        SAMPLE_TEST(reverted_blocks_if_wanted_and_gives_way_to_a_waiver_or_a_new_backport),
        SAMPLE_TEST(inherited_goes_before_a_skip_label),
        SAMPLE_TEST(what_both_branches_reverted_is_withdrawn),
        SAMPLE_TEST(a_branch_that_took_in_a_change_and_its_revert_has_not_inherited_it),
        SAMPLE_TEST(nor_if_it_was_cut_before_the_change_landed_again),
        SAMPLE_TEST(a_merge_of_main_that_drops_the_lines_is_only_likely),
        SAMPLE_TEST(a_port_that_main_reverts_is_no_longer_done),
        SAMPLE_TEST(in_a_flow_a_merge_that_drops_a_change_is_doubted_until_a_release),
        SAMPLE_TEST(what_was_merged_up_and_reverted_there_is_not_inherited),
        SAMPLE_TEST(a_revert_that_was_merged_up_with_it_blocks_nothing),
        SAMPLE_TEST(only_code_makes_a_backport_partial),
        SAMPLE_TEST(nor_does_a_file_that_the_branch_never_had),
        SAMPLE_TEST(most_of_the_code_staying_behind_blocks_unless_it_was_adapted),
        SAMPLE_TEST(a_pick_that_keeps_the_tests_and_loses_the_fix_blocks),
        SAMPLE_TEST(one_that_loses_a_fix_of_two_lines_is_only_likely),
        SAMPLE_TEST(a_pick_with_no_file_at_all_is_only_likely),
        SAMPLE_TEST(a_commit_that_stays_behind_blocks_unless_all_was_rewritten),
        SAMPLE_TEST(or_the_backport_says_that_it_is_partial),
        SAMPLE_TEST(the_last_commit_of_a_rebase_is_not_all_of_it),
        SAMPLE_TEST(several_backports_add_up),
        SAMPLE_TEST(a_trial_pick_says_how_it_applies_or_that_the_code_is_there),
        SAMPLE_TEST(code_between_conflict_markers_is_not_there),
        SAMPLE_TEST(nothing_blocks_a_retired_branch),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
