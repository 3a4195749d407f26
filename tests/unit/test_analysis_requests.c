/* What each branch is asked for, and what it can do without. */
#include "sample.h"

static const LooseRequestResult *only_loose_request(void)
{
    sample_poll();
    assert_int_equal(array_length(sample.results->loose_requests), 1);
    return array_at(sample.results->loose_requests, 0);
}

static int count_blocking(void)
{
    int count = 0;

    sample_poll();
    FOR_EACH (const VerdictResult, row, sample.results->verdicts)
        count += row->blocking;
    return count;
}

static BranchRule *configure_line(void)
{
    BranchRule *rule = policy_add_rule(sample.policy, LINE);

    policy_add_rule(sample.policy, "1.*");
    return rule;
}

static GStrv list_of(const char *item)
{
    return g_strsplit(item, ",", -1);
}

/* #10, and its backport #20. */
static void land_and_backport(const char *branch, const char *patch)
{
    LAND(10, "Add a cache", .patch = patch);
    LAND(20, "Backport of #10", .on = branch, .patch = patch);
}

#define REVERT_OF_10 "Revert \"Add a cache\"", .body = "Reverts #10"

/* Twice, which makes it a flow. The numbers from `first` to `first + 3` are taken. */
static void merge_up_as_a_habit(int first, const char *lower, const char *upper)
{
    for (int number = first; number < first + 4; number += 2) {
        PUSH(number, "Whatever", .on = lower, .patch = "CHANGELOG.md +notes");
        PUSH(number + 1, "Catch up", .on = upper, .head = lower, .patch = "CHANGELOG.md +notes");
    }
}

TEST(a_plain_label_asks_for_the_newest_line_unless_another_is_named)
{
    LAND(10, "Alone", .label = "needs backport");
    LAND(11, "With a milestone", .label = "needs backport", .milestone = "1.4.3");
    LAND(12, "With a version", .label = "needs backport");
    sample_label(12, "v1.4.3");
    LAND(13, "With main's next release", .label = "needs backport", .milestone = "1.6.0");
    LAND(14, "A version alone", .label = "v1.4.3");
    assert_wanted_by(10, LINE, "label");
    assert_wanted_by(10, OLD, "none");
    assert_wanted_by(11, LINE, "none");
    assert_wanted_by(11, OLD, "milestone");
    assert_wanted_by(12, LINE, "none");
    assert_wanted_by(12, OLD, "label");
    assert_wanted_by(13, LINE, "label");
    assert_wanted_by(14, OLD, "none");
}

TEST(that_is_the_newest_of_its_day)
{
    LAND(10, "Stop the leak", .label = "needs backport");
    sample_branch("1.6.x", "main");
    LAND(11, "Check the size", .label = "needs backport");
    assert_state(10, LINE, "missing");
    assert_state(11, "1.6.x", "missing");
    assert_int_equal(count_blocking(), 2);
}

TEST(previous_means_the_second_line_of_its_day)
{
    LAND(10, "Stop the leak", .label = "backport-previous");
    sample_branch("1.6.x", "main");
    assert_wanted_by(10, OLD, "label");
    assert_wanted_by(10, LINE, "none");
}

TEST(a_first_releases_milestone_asks_only_after_the_cut)
{
    LAND(10, "Add a cache", .milestone = "1.6.0");
    sample_branch("1.6.x", "main");
    LAND(11, "Mend the cache", .milestone = "1.6.0");
    assert_state(11, "1.6.x", "missing");
    assert_int_equal(array_length(sample.results->verdicts), 1);
}

TEST(a_label_asks_only_for_what_reached_main)
{
    sample_branch("feature", "main");
    OPEN(10, "Still in review", WANTED);
    CLOSE(11, "Turned down", WANTED);
    LAND(12, "On a side branch", .on = "feature", WANTED);
    sample_poll();
    assert_null(sample.results->verdicts);
    PUSH(13, "Taken after all", .body = "PR-URL: https://github.com/acme/widgets/pull/11");
    assert_state(11, LINE, "missing");
}

TEST(a_label_that_says_done_is_no_proof)
{
    LAND(10, "Stop the leak", WANTED);
    sample_label(10, "backport-done/1.5");
    assert_state(10, LINE, "missing");
}

TEST(permission_decides_who_may_ask_and_association_only_without_it)
{
    LAND(10, "Stop the leak");
    CommentFact *comment = sample_comment(10, "/backport to " LINE);

    comment->permission = PERMISSION_UNKNOWN;
    assert_wanted_by(10, LINE, "none");
    comment->association = "MEMBER";
    comment->permission = PERMISSION_READ;
    assert_wanted_by(10, LINE, "none");
    comment->permission = PERMISSION_UNKNOWN;
    assert_state(10, LINE, "missing");
    comment->association = "NONE";
    comment->permission = PERMISSION_WRITE;
    assert_state(10, LINE, "missing");
}

TEST(a_text_asks_once_it_is_merged)
{
    LAND(10, "In the description", .body = "Backport-to: 1.4");
    PUSH(11, "In the message", .body = "Backport-to: 1.5");
    OPEN(12, "Anyone can write this", .body = "Backport-to: 1.4");
    assert_wanted_by(10, OLD, "text");
    assert_wanted_by(11, LINE, "text");
    assert_null(sample.results->loose_requests);
    assert_wanted_by(12, OLD, "none");
}

TEST(an_issue_asks_for_what_closes_it)
{
    arena_append(sample.arena, &sample.snapshot.issue_marks,
                 ARENA_NEW(sample.arena, MarkFact, .number = 7, .name = "backport " OLD));
    LAND(10, "Stop the leak", .body = "Fixes #7.");
    PUSH(11, "Stop it here too", .body = "Closes #7");
    LAND(12, "Log the pool's size", .body = "Helps to look into #7.");
    assert_wanted_by(10, OLD, "issue");
    assert_wanted_by(11, OLD, "issue");
    assert_wanted_by(12, OLD, "none");
}

TEST(on_a_backport_a_command_asks_for_its_source_and_a_label_for_nothing)
{
    sample_branch("1.3.x", "main");
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX, .label = "backport 1.3.x");
    sample_comment(20, "/cherry-pick " OLD);
    assert_wanted_by(10, OLD, "comment");
    assert_wanted_by(20, OLD, "none");
    assert_wanted_by(10, "1.3.x", "none");
    assert_wanted_by(20, "1.3.x", "none");
}

TEST(on_a_branchs_own_pr_a_label_offers_and_a_command_asks)
{
    LAND(20, "Hotfix", .on = LINE, .label = "backport " OLD);
    assert_state(20, OLD, "candidate");
    assert_state(20, "main", "candidate");
    sample_comment(20, "/cherry-pick " OLD);
    assert_state(20, OLD, "missing");
}

TEST(a_label_that_a_bot_took_off_for_its_backport_still_asks)
{
    LAND(10, "Stop the leak", .patch = FIX);
    sample_label(10, "backport " OLD)->removed_at = sample.snapshot.now + MINUTE;
    sample_label(10, "backport " LINE)->removed_at = sample.snapshot.now + 55 * MINUTE;
    CLOSE(20, "Backport of #10", .on = LINE, .patch = FIX);
    CLOSE(21, "Backport of #10", .on = OLD, .patch = FIX);
    assert_state(10, LINE, "missing");
    assert_state(10, OLD, "none");
}

TEST(a_request_that_goes_away_is_withdrawn_and_an_offer_leaves_no_row)
{
    BranchRule *rule = configure_line();

    rule->paths = list_of("src/*");
    LAND(10, "Offered");
    LAND(11, "Asked for", .patch = "lib/a.c +a");
    MarkFact *label = sample_label(11, "backport " LINE);
    assert_state(10, LINE, "candidate");

    label->removed_at = sample.snapshot.now;
    g_clear_pointer(&rule->paths, g_strfreev);
    assert_state(10, LINE, "none");
    assert_state(11, LINE, "withdrawn");
    assert_wanted_by(11, LINE, "label");
}

TEST(an_open_prs_request_is_loose_until_it_is_overtaken)
{
    OPEN(10, "Stop the leak", .patch = FIX, WANTED);
    assert_int_equal(only_loose_request()->kind, LOOSE_UNMERGED);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    sample_poll();
    assert_null(sample.results->loose_requests);
}

TEST(a_request_for_a_branch_that_is_not_there_is_a_stray)
{
    LAND(10, "Stop the leak", .label = "backport 7.7.x");
    assert_int_equal(only_loose_request()->kind, LOOSE_STRAY);
    assert_string_equal(only_loose_request()->branch, "7.7.x");
}

TEST(a_usual_label_that_the_config_switches_off_says_so)
{
    LAND(10, "Stop the leak", WANTED);
    sample_poll();
    configure_line()->labels = list_of("security");
    assert_int_equal(only_loose_request()->kind, LOOSE_IGNORED);
    assert_contains(sample_row(10, LINE)->note, "label backport 1.5.x no longer counts");
}

TEST(a_gap_passes_over_a_line_that_has_ended_and_over_notes)
{
    sample_tag("v1.5.0", LINE);
    PUSH(12, "Start on 1.6");
    sample_branch("1.6.x", "main");
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(11, "Notes for 1.4.3", .patch = "CHANGELOG.md +notes*5");
    LAND(20, "Backport of #10", .on = OLD, .patch = FIX);
    LAND(21, "Backport of #11", .on = OLD, .patch = "CHANGELOG.md +notes*5");
    assert_wanted_by(10, "1.6.x", "gap");
    assert_wanted_by(10, LINE, "none");
    assert_wanted_by(11, "1.6.x", "none");
}

TEST(a_gap_covers_each_newer_line)
{
    sample_branch("2.0.x", "main");
    LAND(10, "Stop the leak", .patch = FIX);
    PUSH(20, "Stop the leak", .on = OLD, .body = PICKED_FROM(HASH(10)), .patch = FIX);
    assert_wanted_by(10, LINE, "gap");
    assert_wanted_by(10, "2.0.x", "gap");
    assert_int_equal(count_blocking(), 2);
}

TEST(but_no_older_one_no_other_family_and_none_that_has_it)
{
    sample_branch("release/tools-3.0", "main");
    land_and_backport(LINE, FIX);
    sample_branch("1.6.x", "main");
    assert_int_equal(count_blocking(), 0);
}

TEST(a_backport_that_is_open_or_was_reverted_leaves_no_gap)
{
    land_and_backport(OLD, FIX);
    PUSH(21, "Undo", .on = OLD, .body = REVERTS(HASH(20)), .patch = UNFIX);
    LAND(11, "Check the size", .patch = "a.c +a*6");
    OPEN(22, "Backport of #11", .on = OLD, .patch = "a.c +a*6");
    assert_state(10, LINE, "none");
    assert_state(11, LINE, "none");
}

TEST(a_request_comes_before_a_gap)
{
    land_and_backport(OLD, FIX);
    sample_label(10, "backport " LINE);
    assert_wanted_by(10, LINE, "label");
    assert_int_equal(count_blocking(), 1);
}

TEST(a_skip_label_waives_a_gap_and_its_revert_leaves_none)
{
    configure_line()->skip_labels = list_of("old-only");
    land_and_backport(OLD, FIX);
    sample_label(10, "old-only");
    assert_state(10, OLD, "done");
    assert_state(10, LINE, "waived");
    LAND(11, REVERT_OF_10, .patch = UNFIX);
    LAND(21, "Backport of #11", .on = OLD, .patch = UNFIX);
    assert_int_equal(count_blocking(), 0);
}

TEST(a_follow_up_names_the_commit_the_backport_or_another_follow_up)
{
    land_and_backport(LINE, FIX);
    LAND(11, "Mend the bounds", .body = "Fixes: c0de10aaaaaa (\"Add a cache\")");
    LAND(12, "Mend the sign", .body = "Fixes a regression from #20.", .patch = "a.c +a*6");
    LAND(13, "Mend it again", .body = "Follow-up to #12.");
    assert_wanted_by(11, LINE, "followup");
    assert_wanted_by(12, LINE, "followup");
    assert_int_equal(count_blocking(), 2);
    LAND(21, "Backport of #12", .on = LINE, .patch = "a.c +a*6");
    assert_wanted_by(13, LINE, "followup");
    assert_int_equal(count_blocking(), 2);
}

TEST(one_of_what_was_only_inherited_is_not_wanted)
{
    LAND(10, "Add a cache");
    sample_branch("1.6.x", "main");
    LAND(11, "Tune the cache", .body = "Follow-up to #10.");
    assert_int_equal(count_blocking(), 0);
}

TEST(a_revert_is_not_wanted_where_the_branch_made_its_own)
{
    land_and_backport(LINE, FIX);
    PUSH(21, "Undo", .on = LINE, .body = REVERTS(HASH(20)), .patch = UNFIX);
    LAND(11, REVERT_OF_10, .patch = UNFIX);
    assert_int_equal(count_blocking(), 0);
}

TEST(nor_once_the_change_has_landed_again)
{
    land_and_backport(LINE, FIX);
    LAND(11, REVERT_OF_10, .patch = UNFIX);
    LAND(12, "Reland \"Add a cache\"", .patch = FIX);
    assert_int_equal(count_blocking(), 0);
}

TEST(be_it_under_another_title)
{
    land_and_backport(LINE, FIX);
    sample_label(10, "backport " LINE);
    LAND(11, REVERT_OF_10, .patch = UNFIX);
    LAND(12, "Second attempt", .body = "See #10.", .patch = FIX);
    assert_state(10, LINE, "done");
    assert_state(11, LINE, "none");
}

TEST(each_part_of_a_revert_in_several_prs_is_wanted)
{
    land_and_backport(LINE, "a.c +a*6; b.c +b*18; c.c +c*6");
    LAND(11, REVERT_OF_10, .patch = "a.c -a*6");
    LAND(12, REVERT_OF_10, .patch = "b.c -b*18");
    LAND(13, REVERT_OF_10, .patch = "c.c -c*6");
    for (int number = 11; number < 14; number++)
        assert_wanted_by(number, LINE, "revert");
    assert_int_equal(count_blocking(), 3);
}

TEST(but_not_a_part_that_was_put_back)
{
    land_and_backport(LINE, "a.c +a*6; b.c +b*24");
    LAND(11, REVERT_OF_10, .patch = "a.c -a*6");
    LAND(12, "Revert \"Revert \"Add a cache\"\"", .body = "Reverts #11", .patch = "a.c +a*6");
    LAND(13, REVERT_OF_10, .patch = "b.c -b*24");
    assert_wanted_by(13, LINE, "revert");
    assert_int_equal(count_blocking(), 1);
}

TEST(a_mend_is_wanted_where_its_cause_was_picked_and_offered_where_inherited)
{
    LAND(10, "Add a cache", .patch = FIX);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    sample_branch("1.6.x", "main");
    LAND(11, "Mend the cache", .body = "Fixes a crash caused by #10.");
    LAND(12, "Add an index", .body = "Works like the fix in #10.");
    assert_wanted_by(11, LINE, "followup");
    assert_wanted_by(11, "1.6.x", "regression");
    assert_state(11, "1.6.x", "candidate");
    assert_wanted_by(11, OLD, "none");
    assert_wanted_by(12, LINE, "none");
    sample.policy->infer_regression = false;
    assert_state(11, "1.6.x", "none");
}

TEST(a_pushed_commit_has_gaps_follow_ups_and_reverts)
{
    PUSH(10, "Stop the leak", .patch = FIX);
    PUSH(20, "Stop the leak", .on = OLD, .patch = FIX, .body = PICKED_FROM(HASH(10)));
    PUSH(11, "Mend it", .body = "Fixes: c0de10aaaaaa (\"Stop the leak\")");
    assert_wanted_by(10, LINE, "gap");
    assert_wanted_by(11, OLD, "followup");
    PUSH(12, "Undo", .body = REVERTS(HASH(10)), .patch = UNFIX);
    assert_wanted_by(12, OLD, "revert");
    assert_wanted_by(12, LINE, "none");
}

TEST(a_change_is_wanted_one_step_of_its_flow_at_a_time)
{
    merge_up_as_a_habit(50, OLD, LINE);
    merge_up_as_a_habit(60, LINE, "main");
    LAND(20, "Hotfix", .on = OLD, .patch = FIX);
    PUSH(21, "Release 1.4.2", .on = OLD, .patch = "VERSION +new -old");
    assert_state(20, LINE, "missing");
    assert_string_equal(sample_row(20, LINE)->merge_from, OLD);
    assert_state(20, "main", "none");
    assert_state(21, LINE, "none");
    PUSH(30, "Catch up", .on = LINE, .head = OLD, .patch = FIX);
    assert_state(20, LINE, "inherited");
    assert_state(20, "main", "missing");
    assert_string_equal(sample_row(20, "main")->merge_from, LINE);
}

TEST(an_open_merge_makes_pending_only_what_it_holds)
{
    merge_up_as_a_habit(50, LINE, "main");
    LAND(20, "Hotfix", .on = LINE);
    OPEN(30, "Merge up", .head = LINE);
    LAND(21, "Another", .on = LINE);
    assert_state(20, "main", "pending");
    assert_state(21, "main", "missing");
}

TEST(a_merge_that_is_squashed_still_brings_the_fix)
{
    merge_up_as_a_habit(50, OLD, LINE);
    LAND(10, "Hotfix", .on = OLD, .patch = FIX);
    LAND(20, "Merge 1.4.x up", .on = LINE, .head = OLD, .patch = FIX);
    assert_row("done, identical");
}

TEST(a_backport_is_not_asked_to_come_back_up)
{
    merge_up_as_a_habit(50, LINE, "main");
    land_and_backport(LINE, FIX);
    assert_state(20, "main", "none");
}

TEST(a_flow_comes_before_a_gap)
{
    sample_branch("1.9.x", "main");
    sample_branch("2.0.x", "main");
    sample.snapshot.default_branch = "1.9.x";
    merge_up_as_a_habit(50, "1.9.x", "2.0.x");
    LAND(10, "Stop the leak", .on = "1.9.x", .patch = FIX);
    LAND(20, "Backport of #10", .on = OLD, .patch = FIX);
    assert_wanted_by(10, LINE, "gap");
    assert_wanted_by(10, "2.0.x", "forward");
}

TEST(with_no_flow_the_policy_says_whether_main_wants_a_hotfix)
{
    LAND(20, "Hotfix", .on = OLD);
    LAND(21, "A mistake", .on = OLD, .patch = FIX);
    PUSH(22, "Undo", .on = OLD, .body = REVERTS(HASH(21)), .patch = UNFIX);
    sample.policy->forward = FORWARD_NEVER;
    assert_state(20, "main", "none");
    sample.policy->forward = FORWARD_AUTO;
    assert_state(20, "main", "candidate");
    sample.policy->forward = FORWARD_ALWAYS;
    assert_state(20, "main", "missing");
    assert_state(21, "main", "none");
    assert_state(22, "main", "none");
}

TEST(a_rule_skips_an_author_or_a_change_that_has_only_those_paths)
{
    BranchRule *rule = configure_line();

    rule->skip_authors = list_of("updater[bot]");
    rule->skip_paths = list_of("docs/*");
    LAND(10, "Update", .author = "Updater[bot]", WANTED);
    LAND(11, "Update", .author = "updaterb", WANTED);
    LAND(12, "Explain", .patch = "docs/a.md +a", WANTED);
    LAND(13, "Fix and explain", .patch = "docs/b.md +b; " FIX, WANTED);
    LAND(14, "Explain it all", .patch = "docs/c.md +c; ...", WANTED);
    assert_state(10, LINE, "waived");
    assert_state(11, LINE, "missing");
    assert_state(12, LINE, "waived");
    assert_state(13, LINE, "missing");
    assert_state(14, LINE, "missing");
    sample_decide(DECISION_WANT, 12, LINE, NULL);
    assert_state(12, LINE, "missing");
    assert_wanted_by(12, LINE, "manual");
}

TEST(a_later_version_of_a_dependency_settles_an_earlier_bump)
{
    LAND(10, "Bump leftpad from 2.0.0 to 2.1.0", .patch = "go.mod +v21 -v20", WANTED);
    LAND(11, "Bump leftpad from 2.1.0 to 2.10.0", .patch = "go.mod +v210 -v21", WANTED);
    LAND(12, "Bump leftpad from 2.0.0 to 2.1.0", .patch = "tools/go.mod +v21 -v20", WANTED);
    LAND(20, "Bump leftpad from 2.0.0 to 2.2.0", .on = LINE, .patch = "go.mod +v22 -v20");
    assert_state(10, LINE, "waived");
    assert_state(11, LINE, "missing");
    assert_state(12, LINE, "missing");
    PUSH(21, "Undo", .on = LINE, .body = REVERTS(HASH(20)), .patch = "go.mod -v22 +v20");
    assert_state(10, LINE, "missing");
}

TEST(a_deferral_lapses_with_the_next_final_release)
{
    sample_tag("v1.5.1", LINE);
    LAND(10, "Stop the leak", WANTED);
    sample_decide(DECISION_DEFER, 10, LINE, NULL)->after_tag = "v1.5.1";
    PUSH(20, "Hotfix", .on = LINE);
    sample_tag("v1.5.2rc1", LINE);
    assert_state(10, LINE, "waived");
    sample_tag("v1.5.2", LINE);
    assert_state(10, LINE, "missing");
    assert_string_equal(((const LapseResult *)array_at(sample.results->lapses, 0))->tag, "v1.5.2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_plain_label_asks_for_the_newest_line_unless_another_is_named),
        SAMPLE_TEST(that_is_the_newest_of_its_day),
        SAMPLE_TEST(previous_means_the_second_line_of_its_day),
        SAMPLE_TEST(a_first_releases_milestone_asks_only_after_the_cut),
        SAMPLE_TEST(a_label_asks_only_for_what_reached_main),
        SAMPLE_TEST(a_label_that_says_done_is_no_proof),
        SAMPLE_TEST(permission_decides_who_may_ask_and_association_only_without_it),
        SAMPLE_TEST(a_text_asks_once_it_is_merged),
        SAMPLE_TEST(an_issue_asks_for_what_closes_it),
        SAMPLE_TEST(on_a_backport_a_command_asks_for_its_source_and_a_label_for_nothing),
        SAMPLE_TEST(on_a_branchs_own_pr_a_label_offers_and_a_command_asks),
        SAMPLE_TEST(a_label_that_a_bot_took_off_for_its_backport_still_asks),
        SAMPLE_TEST(a_request_that_goes_away_is_withdrawn_and_an_offer_leaves_no_row),
        SAMPLE_TEST(an_open_prs_request_is_loose_until_it_is_overtaken),
        SAMPLE_TEST(a_request_for_a_branch_that_is_not_there_is_a_stray),
        SAMPLE_TEST(a_usual_label_that_the_config_switches_off_says_so),
        SAMPLE_TEST(a_gap_passes_over_a_line_that_has_ended_and_over_notes),
        SAMPLE_TEST(a_gap_covers_each_newer_line),
        SAMPLE_TEST(but_no_older_one_no_other_family_and_none_that_has_it),
        SAMPLE_TEST(a_backport_that_is_open_or_was_reverted_leaves_no_gap),
        SAMPLE_TEST(a_request_comes_before_a_gap),
        SAMPLE_TEST(a_skip_label_waives_a_gap_and_its_revert_leaves_none),
        SAMPLE_TEST(a_follow_up_names_the_commit_the_backport_or_another_follow_up),
        SAMPLE_TEST(one_of_what_was_only_inherited_is_not_wanted),
        SAMPLE_TEST(a_revert_is_not_wanted_where_the_branch_made_its_own),
        SAMPLE_TEST(nor_once_the_change_has_landed_again),
        SAMPLE_TEST(be_it_under_another_title),
        SAMPLE_TEST(each_part_of_a_revert_in_several_prs_is_wanted),
        SAMPLE_TEST(but_not_a_part_that_was_put_back),
        SAMPLE_TEST(a_mend_is_wanted_where_its_cause_was_picked_and_offered_where_inherited),
        SAMPLE_TEST(a_pushed_commit_has_gaps_follow_ups_and_reverts),
        SAMPLE_TEST(a_change_is_wanted_one_step_of_its_flow_at_a_time),
        SAMPLE_TEST(an_open_merge_makes_pending_only_what_it_holds),
        SAMPLE_TEST(a_merge_that_is_squashed_still_brings_the_fix),
        SAMPLE_TEST(a_backport_is_not_asked_to_come_back_up),
        SAMPLE_TEST(a_flow_comes_before_a_gap),
        SAMPLE_TEST(with_no_flow_the_policy_says_whether_main_wants_a_hotfix),
        SAMPLE_TEST(a_rule_skips_an_author_or_a_change_that_has_only_those_paths),
        SAMPLE_TEST(a_later_version_of_a_dependency_settles_an_earlier_bump),
        SAMPLE_TEST(a_deferral_lapses_with_the_next_final_release),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
