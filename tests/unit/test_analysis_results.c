/* The rows and the alerts that an analysis gives. */
#include "sample.h"

static const PendingAlert *only_alert(AlertKind kind)
{
    sample_poll();
    assert_int_equal(array_length(sample.results->pending_alerts), 1);

    const PendingAlert *alert = array_at(sample.results->pending_alerts, 0);
    assert_string_equal(ALERT_KIND_NAMES[alert->kind], ALERT_KIND_NAMES[kind]);
    return alert;
}

static const LandingResult *landing_of(int number)
{
    sample_poll();
    FOR_EACH (const LandingResult, landing, sample.results->landings)
        if (g_str_equal(landing->sha, sample_hash(number)))
            return landing;
    fail_msg("%d has no landing", number);
    return NULL;
}

static bool is_unexplained(int number)
{
    bool unexplained = false;

    sample_poll();
    FOR_EACH (const BranchCommitResult, commit, sample.results->branch_commits)
        unexplained |= commit->unexplained && g_str_equal(commit->sha, sample_hash(number));
    return unexplained;
}

TEST(each_blocking_state_has_its_alert_and_its_time)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    const Timestamp merged_at = sample.snapshot.now;

    assert_int_equal(only_alert(ALERT_MISSING)->due_at, merged_at + sample.policy->grace);
    LAND(20, "Backport of #10", .on = LINE, .patch = "CHANGELOG.md +entry");
    assert_int_equal(only_alert(ALERT_LIKELY)->due_at, merged_at + sample.policy->grace);
    LAND(21, "Backport of #10", .on = LINE, .patch = "src/pool.c +leak*2");
    assert_int_equal(only_alert(ALERT_PARTIAL)->due_at, sample.snapshot.now + sample.policy->grace);
    PUSH(22, "Undo", .on = LINE, .body = REVERTS(HASH(21)), .patch = "src/pool.c -leak*2");
    assert_int_equal(only_alert(ALERT_REVERTED)->due_at, 0);
    OPEN(23, "Backport of #10", .on = LINE, .patch = FIX);
    assert_int_equal(only_alert(ALERT_STALLED)->due_at,
                     sample.snapshot.now - MINUTE + sample.policy->stalled_after);
}

TEST(an_alert_about_a_commit_names_it_by_its_hash)
{
    PUSH(10, "Stop the leak", .body = "Backport-to: 1.5");
    assert_string_equal(only_alert(ALERT_MISSING)->change.sha, HASH(10));
}

TEST(a_source_that_is_not_on_main_asks_for_a_look_until_someone_decides)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    sample_branch("main", HASH(99));
    assert_contains(only_alert(ALERT_SOURCE_UNMERGED)->message, "by a force push");
    sample_decide(DECISION_WAIVE, 10, LINE, NULL);
    sample_poll();
    assert_null(sample.results->pending_alerts);
}

TEST(one_alert_stands_for_all_that_wait_for_a_merge)
{
    for (int number = 50; number < 54; number += 2) {
        PUSH(number, "Earlier work", .on = LINE, .patch = "a.c +a");
        PUSH(number + 1, "Catch up", .head = LINE, .patch = "a.c +a");
    }
    LAND(20, "Hotfix", .on = LINE);
    const Timestamp since = sample.snapshot.now;
    LAND(21, "Another", .on = LINE);

    const PendingAlert *alert = only_alert(ALERT_UNMERGED);
    assert_int_equal(alert->change.pr, 0);
    assert_string_equal(alert->branch, "main");
    assert_int_equal(alert->due_at, since + sample.policy->stalled_after);
    assert_contains(alert->message, "#20");
}

TEST(a_miss_says_what_was_not_seen)
{
    LAND(20, "Long before", .on = LINE, .patch = "a.c +a; ...");
    sample_wait(30 * DAY);
    LAND(10, "Stop the leak", WANTED);
    assert_state(10, LINE, "missing");
    assert_null(sample_row(10, LINE)->note);
    LAND(21, "Import", .on = LINE, .patch = "b.c +b; ...");
    LAND(11, "Regenerate", .patch = "fails", WANTED);
    assert_state(10, LINE, "missing");
    assert_contains(sample_row(10, LINE)->note, "it may be in #21");
    assert_contains(sample_row(11, LINE)->note, "it was not compared");
}

TEST(a_link_says_what_was_said_and_seen_and_when_it_was_reverted)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Maintenance", .on = LINE, .body = "Backport of #10", .patch = "src/pool.c +leak*6");
    PUSH(21, "Undo", .on = LINE, .body = REVERTS(HASH(20)), .patch = "src/pool.c -leak*6");
    sample_poll();

    const LinkResult *link = array_at(sample.results->links, 0);
    assert_string_equal(link->detail, "the description of #20 says \"Backport of #10\"; 6 of its 7 "
                                      "changed lines are in #20; commit c0de21aaaa reverted it");
    assert_int_equal(link->reverted_at, sample.snapshot.now);
}

TEST(each_change_has_its_role)
{
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(20, "Backport of #10", .on = OLD, .patch = FIX);
    PUSH(21, "Undo", .on = OLD, .body = REVERTS(HASH(20)), .patch = UNFIX);
    PUSH(22, "Release 1.4.1", .on = OLD, .patch = "VERSION +new -old");
    PUSH(23, "Hotfix", .on = OLD);
    PUSH(30, "Catch up", .on = LINE, .head = OLD, .patch = "src/part23.c +own23*6");
    assert_int_equal(landing_of(20)->role, ROLE_BACKPORT);
    assert_true(landing_of(20)->reverted);
    assert_int_equal(landing_of(21)->role, ROLE_REVERT);
    assert_int_equal(landing_of(22)->role, ROLE_CHORE);
    assert_int_equal(landing_of(23)->role, ROLE_OWN);
    assert_int_equal(landing_of(30)->role, ROLE_MERGE);
    assert_string_equal(landing_of(23)->inherited_by, "[\"1.5.x\"]");
}

TEST(a_landing_says_whether_it_was_compared)
{
    LAND(10, "Wanted", WANTED);
    LAND(11, "Not wanted");
    assert_true(landing_of(10)->compared);
    assert_false(landing_of(11)->compared);
}

TEST(what_has_reached_a_higher_branch_is_explained)
{
    PUSH(20, "Hotfix", .on = OLD, .patch = FIX);
    assert_true(is_unexplained(20));
    PUSH(30, "Catch up", .on = LINE, .head = OLD, .patch = FIX);
    assert_false(is_unexplained(20));
    assert_false(is_unexplained(30));
}

TEST(an_inherited_row_names_the_release_that_first_had_it)
{
    LAND(10, "Stop the leak", .label = "backport 1.6.x");
    sample_tag("v1.6.0", "main");
    sample_branch("1.6.x", "main");
    assert_state(10, "1.6.x", "inherited");
    assert_string_equal(sample_row(10, "1.6.x")->released_in, "v1.6.0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(each_blocking_state_has_its_alert_and_its_time),
        SAMPLE_TEST(an_alert_about_a_commit_names_it_by_its_hash),
        SAMPLE_TEST(a_source_that_is_not_on_main_asks_for_a_look_until_someone_decides),
        SAMPLE_TEST(one_alert_stands_for_all_that_wait_for_a_merge),
        SAMPLE_TEST(a_miss_says_what_was_not_seen),
        SAMPLE_TEST(a_link_says_what_was_said_and_seen_and_when_it_was_reverted),
        SAMPLE_TEST(each_change_has_its_role),
        SAMPLE_TEST(a_landing_says_whether_it_was_compared),
        SAMPLE_TEST(what_has_reached_a_higher_branch_is_explained),
        SAMPLE_TEST(an_inherited_row_names_the_release_that_first_had_it),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
