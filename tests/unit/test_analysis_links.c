/* Which rule decides a link, before any revert. */
#include "sample.h"

#define OTHER "src/writer.c +speed*6 -slow"

TEST(a_named_source_is_believed_even_if_rewritten)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Backport of #10", .on = LINE, .patch = "src/legacy.c +other*6");
    LAND(21, "Tidy up", .on = OLD, .body = "Noticed while reading #10.");
    assert_rule(10, 20, "claimed");
    assert_int_equal(sample_link(10, 20)->evidence, EVIDENCE_DECLARED);
    assert_rule(10, 21, "none");
}

TEST(the_status_follows_the_backports_state)
{
    LAND(10, "Stop the leak", .patch = FIX);
    CLOSE(20, "Backport of #10", .on = LINE, .patch = FIX);
    OPEN(21, "Backport of #10", .on = LINE, .patch = FIX);
    PUSH(22, "Pick", .on = OLD, .patch = FIX, .body = PICKED_FROM(HASH(10)));
    sample_poll();
    assert_int_equal(sample_link(10, 20)->status, LINK_ABANDONED);
    assert_int_equal(sample_link(10, 21)->status, LINK_OPEN);
    assert_int_equal(sample_link(10, 22)->status, LINK_LANDED);
    assert_int_equal(sample_link(10, 22)->evidence, EVIDENCE_TRAILER);
}

TEST(thin_evidence_counts_only_once_it_has_landed)
{
    LAND(10, "Stop the leak", .patch = "src/pool.c +leak*12", WANTED);
    OPEN(20, "Maintenance", .on = LINE, .patch = "src/pool.c +leak*3 +more*20");
    LAND(21, "Maintenance", .on = OLD, .patch = "src/pool.c +leak*3 +more*20");
    assert_rule(10, 20, "none");
    assert_rule(10, 21, "few-lines");
}

TEST(a_persons_latest_decision_overrules_the_evidence)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    PUSH(21, "By hand", .on = LINE);
    sample_decide(DECISION_UNLINK, 10, LINE, "20");
    sample_decide(DECISION_LINK, 10, LINE, HASH(21));
    assert_rule(10, 20, "unlinked");
    assert_rule(10, 21, "linked");
    sample_decide(DECISION_LINK, 10, LINE, "20");
    assert_rule(10, 20, "linked");
}

TEST(a_link_to_a_commit_that_left_the_branch_is_void)
{
    LAND(10, "Stop the leak", WANTED);
    PUSH(20, "By hand", .on = LINE);
    sample_decide(DECISION_LINK, 10, LINE, HASH(20));
    assert_state(10, LINE, "done");
    sample_branch(LINE, HASH(99));
    assert_state(10, LINE, "missing");
}

TEST(lines_that_a_named_source_has_too_say_nothing_of_another)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(11, "Stop it again", .patch = FIX, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    LAND(21, "Maintenance", .on = OLD, .patch = FIX);
    assert_rule(11, 20, "shared-lines");
    assert_rule(11, 21, "same-lines");
}

TEST(a_claim_with_the_lines_of_another_change_is_contradicted)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(11, "Speed up the writer", .patch = OTHER, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = OTHER);
    LAND(21, "Backport of #10", .on = OLD, .patch = FIX "; " OTHER);
    assert_rule(10, 20, "contradicted");
    assert_ptr_equal(sample_link(10, 20)->cause, sample_change(11));
    assert_rule(10, 21, "claimed");
}

TEST(a_release_that_lists_two_fixes_and_holds_one)
{
    sample_branch("1.3.x", "main");
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(11, "Speed up the writer", .patch = OTHER);
    LAND(20, "Release 1.5.1", .on = LINE, .body = "Backport of #10 and #11.",
         .patch = FIX "; VERSION +new -old");
    LAND(21, "Release 1.4.1", .on = OLD, .body = "Backport of #10 and #11.",
         .patch = FIX "; src/writer.c +rewritten*6");
    assert_rule(10, 20, "claimed");
    assert_rule(11, 20, "explained-without");
    assert_rule(11, 21, "claimed");
    LAND(22, "Backport #10 and #11", .on = "1.3.x", .patch = FIX);
    assert_rule(10, 22, "claimed");
    assert_int_equal(sample_link(11, 22)->status, LINK_LIKELY);
}

TEST(a_release_chore_that_lists_a_fix_and_holds_none)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Release 1.5.1", .on = LINE, .body = "Backport of #10.",
         .patch = "setup.py +new -old");
    assert_rule(10, 20, "explained-without");
}

TEST(a_backport_that_only_adds_the_changelog_entry)
{
    LAND(10, "Stop the leak", .patch = FIX "; CHANGELOG.md +entry");
    LAND(11, "Explain the pool", .patch = "docs/pool.md +words*4");
    LAND(20, "Backport of #10", .on = LINE, .patch = "CHANGELOG.md +entry");
    LAND(21, "Backport of #11", .on = LINE, .patch = "docs/pool.md +words*4");
    assert_rule(10, 20, "no-code");
    assert_rule(11, 21, "claimed");
}

TEST(a_copied_number_needs_the_title_or_the_lines)
{
    LAND(10, "Stop the leak", .patch = FIX);
    PUSH(20, "Work around the slow start (#10)", .on = LINE);
    PUSH(21, "Stop the leak (#10)", .on = OLD);
    assert_rule(10, 20, "none");
    assert_rule(10, 21, "claimed");
}

TEST(a_bundle_that_reverts_its_own_pick_carries_nothing)
{
    LAND(10, "Stop the leak", .patch = "src/tables.c blob=a");
    LAND(20, "Weekly picks", .on = LINE, .by = BY_MERGE, .patch = OTHER,
         .commits = {{"Pick\n\n" PICKED_FROM(HASH(10)), "src/tables.c blob=a"},
                     {"Undo\n\n" REVERTS(OWN_HASH(20, 0)), "src/tables.c blob=b"},
                     {"Other work", OTHER}});
    assert_rule(10, 20, "none");
}

TEST(an_abbreviated_hash_of_an_earlier_change_is_not_its_own_commit)
{
    LAND(10, "Stop the leak", .patch = FIX);
    PUSH(20, "Try a workaround", .on = LINE, .patch = "src/hack.c +hack*4");
    LAND(21, "The real thing", .on = LINE, .by = BY_MERGE,
         .commits = {{"Undo\n\n" REVERTS("c0de20aa"), "src/hack.c -hack*4"},
                     {"Pick\n\n" PICKED_FROM(HASH(10)), "src/legacy.c +rewritten*6"}});
    assert_rule(10, 21, "claimed");
    assert_state(10, LINE, "done");
    assert_int_equal(sample_row(10, LINE)->backport.evidence, EVIDENCE_TRAILER);
}

TEST(what_github_did_not_list_was_not_seen)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(11, "Speed up the writer", .patch = OTHER);
    LAND(12, "Reformat", .patch = "src/a.c +a*6; ...");
    LAND(20, "Backport of #10 and #11", .on = LINE, .patch = OTHER "; ...");
    LAND(21, "Backport of #12", .on = LINE, .patch = "src/a.c +a*6; ...");
    LAND(22, "Backport of #10", .on = OLD, .patch = "fails");
    assert_rule(10, 20, "cut-off");
    assert_rule(11, 20, "claimed");
    assert_rule(12, 21, "cut-off");
    assert_rule(10, 22, "cut-off");
}

TEST(a_backport_of_a_backport_carries_the_first_source)
{
    LAND(10, "Regenerate", .patch = "src/tables.c blob=a");
    LAND(20, "Backport of #10", .on = LINE, .patch = "src/tables.c blob=b");
    LAND(30, "Backport of #20", .on = OLD, .patch = "src/tables.c blob=c");
    assert_rule(10, 30, "chained");
    assert_ptr_equal(sample_link(10, 30)->through, sample_change(20));
    assert_rule(20, 30, "none");
}

TEST(a_chain_ends_at_a_step_that_was_unlinked)
{
    LAND(10, "Regenerate", .patch = "src/tables.c blob=a");
    LAND(20, "Backport of #10", .on = LINE, .patch = "src/tables.c blob=b");
    LAND(30, "Backport of #20", .on = OLD, .patch = "src/tables.c blob=c");
    sample_decide(DECISION_UNLINK, 10, LINE, "20");
    assert_rule(10, 30, "none");
}

TEST(of_two_that_name_each_other_one_is_the_source)
{
    LAND(20, "Backport of #21", .on = LINE);
    LAND(21, "Backport of #20", .on = OLD);
    assert_state(21, LINE, "done");
    assert_state(21, "main", "candidate");
    assert_int_equal(array_length(sample.results->verdicts), 2);
    assert_int_equal(array_length(sample.results->links), 1);
}

TEST(one_commit_of_a_bundle_stands_for_what_it_claims)
{
    LAND(10, "One", .patch = "src/one.c blob=a");
    LAND(11, "Two", .patch = "src/two.c blob=b");
    LAND(20, "Weekly picks", .on = LINE, .by = BY_MERGE,
         .commits = {{"Pick\n\n" PICKED_FROM(HASH(10)), "src/one.c blob=a"},
                     {"Pick\n\n" PICKED_FROM(HASH(11)), "src/two.c blob=b"}});
    PUSH(30, "Again", .on = OLD, .body = PICKED_FROM(OWN_HASH(20, 0)), .patch = "src/one.c blob=c");
    assert_rule(10, 30, "chained");
    assert_rule(11, 30, "none");
}

TEST(later_copies_of_a_branchs_own_change_point_at_the_first)
{
    sample_branch("1.3.x", "main");
    LAND(20, "Hotfix", .on = LINE, .patch = FIX);
    LAND(21, "Maintenance", .on = OLD, .patch = FIX);
    LAND(22, "Upkeep", .on = "1.3.x", .patch = FIX);
    assert_rule(20, 21, "same-lines");
    assert_rule(20, 22, "same-lines");
    assert_rule(21, 22, "none");
}

TEST(a_forward_port_and_its_origin_carry_each_other)
{
    LAND(20, "Hotfix", .on = LINE);
    sample_wait(30 * DAY);
    LAND(30, "Stop the leak", .body = "Forward-port of #20.");
    assert_rule(20, 30, "claimed");
    assert_rule(30, 20, "claimed");
    sample.policy->forward = FORWARD_NEVER;
    assert_rule(20, 30, "none");
    assert_rule(30, 20, "claimed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_named_source_is_believed_even_if_rewritten),
        SAMPLE_TEST(the_status_follows_the_backports_state),
        SAMPLE_TEST(thin_evidence_counts_only_once_it_has_landed),
        SAMPLE_TEST(a_persons_latest_decision_overrules_the_evidence),
        SAMPLE_TEST(a_link_to_a_commit_that_left_the_branch_is_void),
        SAMPLE_TEST(lines_that_a_named_source_has_too_say_nothing_of_another),
        SAMPLE_TEST(a_claim_with_the_lines_of_another_change_is_contradicted),
        SAMPLE_TEST(a_release_that_lists_two_fixes_and_holds_one),
        SAMPLE_TEST(a_release_chore_that_lists_a_fix_and_holds_none),
        SAMPLE_TEST(a_backport_that_only_adds_the_changelog_entry),
        SAMPLE_TEST(a_copied_number_needs_the_title_or_the_lines),
        SAMPLE_TEST(a_bundle_that_reverts_its_own_pick_carries_nothing),
        SAMPLE_TEST(an_abbreviated_hash_of_an_earlier_change_is_not_its_own_commit),
        SAMPLE_TEST(what_github_did_not_list_was_not_seen),
        SAMPLE_TEST(a_backport_of_a_backport_carries_the_first_source),
        SAMPLE_TEST(a_chain_ends_at_a_step_that_was_unlinked),
        SAMPLE_TEST(of_two_that_name_each_other_one_is_the_source),
        SAMPLE_TEST(one_commit_of_a_bundle_stands_for_what_it_claims),
        SAMPLE_TEST(later_copies_of_a_branchs_own_change_point_at_the_first),
        SAMPLE_TEST(a_forward_port_and_its_origin_carry_each_other),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
