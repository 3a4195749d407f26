/* Which facts are worth a request. */
#include "sample.h"

static bool has_patch_of(const char *subject)
{
    sample_poll();
    return sample_fetched(NEED_PULL_FILES, subject) || sample_fetched(NEED_COMMIT_FILES, subject);
}

static guint count_fetched(NeedKind kind)
{
    guint count = 0;

    sample_poll();
    FOR_EACH (const LookupFact, fact, sample.snapshot.lookups)
        count += fact->kind == kind;
    return count;
}

static void land_other_work(int first, int count)
{
    for (int number = first; number < first + count; number++)
        LAND(number, "Unrelated work");
}

TEST(what_nobody_asks_for_costs_nothing)
{
    land_other_work(10, 5);
    PUSH(15, "Pushed");
    sample_poll();
    assert_null(sample.snapshot.lookups);
}

TEST(the_later_stages_wait_for_the_backports_patches)
{
    sample_poll();
    LAND(10, "Stop the leak", WANTED);
    LAND(20, "Backport of #10", .on = LINE);
    CLOSE(21, "Backport of #10", .on = OLD);

    const Analysis *analysis = analysis_run(sample.arena, &sample.snapshot, ANALYSE_IF_WORTH_IT);
    assert_false(analysis_is_whole(analysis));
    assert_null(analysis->verdicts);
    assert_int_equal(array_length(analysis->needs), 2);
    assert_string_equal(((const Need *)array_at(analysis->needs, 0))->subject, "20");
    assert_string_equal(((const Need *)array_at(analysis->needs, 1))->subject, "10");

    analysis = analysis_run(sample.arena, &sample.snapshot, ANALYSE_ANYWAY);
    assert_false(analysis_is_whole(analysis));
    assert_non_null(analysis->verdicts);
}

TEST(a_patch_is_asked_for_again_only_after_a_push)
{
    OPEN(20, "Maintenance", .on = LINE, .patch = "fails");
    assert_int_equal(count_fetched(NEED_PULL_FILES), 1);
    assert_int_equal(count_fetched(NEED_PULL_FILES), 1);
    ((PullFact *)array_last(sample.snapshot.pulls))->head_sha = OWN_HASH(20, 1);
    assert_int_equal(count_fetched(NEED_PULL_FILES), 2);
}

TEST(everything_compares_only_what_the_branch_lacks)
{
    policy_add_rule(sample.policy, "1.6.x")->everything = true;
    sample.policy->since = sample.snapshot.now;
    LAND(10, "Before the cut");
    sample_branch("1.6.x", "main");
    LAND(11, "After it");
    assert_false(has_patch_of("10"));
    assert_true(has_patch_of("11"));
}

TEST(a_routine_pick_of_a_commit_needs_no_patch_of_its_source)
{
    PUSH(10, "Stop the leak", .patch = FIX);
    PUSH(11, "Add a cache", .patch = "src/cache.c +cache*6");
    PUSH(20, "Stop the leak", .on = LINE, .body = PICKED_FROM(HASH(10)), .patch = FIX);
    PUSH(21, "Other words", .on = LINE, .body = PICKED_FROM(HASH(11)),
         .patch = "src/cache.c +cache*6");
    assert_false(has_patch_of(HASH(10)));
    assert_true(has_patch_of(HASH(11)));
    assert_int_equal(count_fetched(NEED_COMMIT_PULLS), 0);
}

TEST(one_request_tells_that_commits_are_those_of_a_rebased_pr)
{
    LAND(20, "Sync", .on = LINE, .by = BY_REBASE,
         .commits = {{"First", "a.c +a"}, {"Second", "b.c +b"}, {"Third", "c.c +c"}});
    assert_int_equal(count_fetched(NEED_PULL_COMMITS), 1);
    assert_int_equal(count_fetched(NEED_COMMIT_FILES), 0);
}

TEST(a_name_that_nothing_explains_is_asked_about_only_in_a_claim)
{
    LAND(20, "Backport of #7", .on = LINE, .body = "See also #8.");
    PUSH(21, "Pick", .on = LINE, .body = PICKED_FROM(HASH(77)));
    assert_int_equal(count_fetched(NEED_PULL), 1);
    assert_true(sample_fetched(NEED_PULL, "7"));
    assert_true(sample_fetched(NEED_COMMIT_PULLS, HASH(77)));
}

TEST(an_unexplained_backport_costs_a_few_guesses)
{
    LAND(10, "Reject an empty socket address", .patch = FIX);
    land_other_work(30, 40);
    LAND(20, "Socket address must not be empty", .on = LINE, .patch = FIX);
    assert_rule(10, 20, "same-lines");
    assert_in_range(count_fetched(NEED_PULL_FILES), 2, 1 + MAX_GUESSES);
}

TEST(a_bots_own_update_costs_none)
{
    land_other_work(30, 5);
    LAND(20, "Update the lock file", .on = LINE, .author = "updater[bot]");
    assert_int_equal(count_fetched(NEED_PULL_FILES), 1);
}

TEST(a_mention_is_followed_however_far_back_it_points)
{
    LAND(10, "Stop the leak", .patch = FIX);
    sample_wait(100 * DAY);
    LAND(20, "Maintenance", .on = LINE, .body = "See #10.", .patch = FIX);
    assert_rule(10, 20, "same-lines");
}

TEST(a_revert_is_compared_only_where_it_can_change_a_row)
{
    LAND(10, "Add a cache", .patch = FIX);
    LAND(11, "Revert \"Add a cache\"", .patch = UNFIX);
    assert_false(has_patch_of("11"));
    sample_branch("1.6.x", HASH(10));
    assert_true(has_patch_of("11"));
}

TEST(a_bundles_commit_is_read_only_if_the_whole_patch_leaves_a_doubt)
{
    LAND(10, "First", .patch = "a.c +a*4", WANTED);
    LAND(11, "Second", .patch = "b.c +b*4", WANTED);
    LAND(20, "Picks", .on = LINE, .by = BY_MERGE,
         .commits = {{"First", "a.c +a*4"}, {"Second", "b.c +other*4"}});
    assert_false(has_patch_of(OWN_HASH(20, 0)));
    assert_true(has_patch_of(OWN_HASH(20, 1)));
}

TEST(with_a_mirror_every_change_is_compared_and_each_absent_one_tried)
{
    sample.snapshot.has_mirror = true;
    sample.trial = "clean";
    LAND(10, "Wanted", WANTED);
    LAND(11, "Not wanted");
    assert_true(has_patch_of("11"));
    assert_int_equal(count_fetched(NEED_TRIAL_PICK), 1);
}

TEST(a_merge_base_is_asked_for_again_once_the_branch_is_cut_again)
{
    PUSH(20, "An unrelated history", .on = "1.6.x");
    assert_int_equal(count_fetched(NEED_MERGE_BASE), 1);
    PUSH(21, "It grows", .on = "1.6.x");
    assert_int_equal(count_fetched(NEED_MERGE_BASE), 1);
    PUSH(22, "Another", .on = "elsewhere");
    sample_branch("1.6.x", "elsewhere");
    assert_int_equal(count_fetched(NEED_MERGE_BASE), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(what_nobody_asks_for_costs_nothing),
        SAMPLE_TEST(the_later_stages_wait_for_the_backports_patches),
        SAMPLE_TEST(a_patch_is_asked_for_again_only_after_a_push),
        SAMPLE_TEST(everything_compares_only_what_the_branch_lacks),
        SAMPLE_TEST(a_routine_pick_of_a_commit_needs_no_patch_of_its_source),
        SAMPLE_TEST(one_request_tells_that_commits_are_those_of_a_rebased_pr),
        SAMPLE_TEST(a_name_that_nothing_explains_is_asked_about_only_in_a_claim),
        SAMPLE_TEST(an_unexplained_backport_costs_a_few_guesses),
        SAMPLE_TEST(a_bots_own_update_costs_none),
        SAMPLE_TEST(a_mention_is_followed_however_far_back_it_points),
        SAMPLE_TEST(a_revert_is_compared_only_where_it_can_change_a_row),
        SAMPLE_TEST(a_bundles_commit_is_read_only_if_the_whole_patch_leaves_a_doubt),
        SAMPLE_TEST(with_a_mirror_every_change_is_compared_and_each_absent_one_tried),
        SAMPLE_TEST(a_merge_base_is_asked_for_again_once_the_branch_is_cut_again),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
