/* The graph, the branches and their changes. */
#include "sample.h"

#include "analysis/history/branches.h"
#include "analysis/history/graph.h"
#include "analysis/history/pull_commits.h"

#define TWO_COMMITS .commits = {{"First", "a.c +a*6"}, {"Second", "b.c +b*6"}}

static const History *history(void)
{
    sample_poll();
    return sample.analysis->history;
}

static bool inherits(const char *branch, int number)
{
    history();
    return branch_inherits(sample_line(branch), sample_change(number));
}

static const char *tracked_because(const char *name)
{
    const Branch *branch = history_branch(history(), name);

    return branch ? branch->tracked_because : "untracked";
}

static const char *flows_into(const char *name)
{
    const History *now = history();
    const Branch *upper = branch_flows_into(now, sample_line(name), sample.snapshot.now);

    return upper ? upper->name : "none";
}

static const char *pick_of(int number)
{
    const History *now = history();

    return change_pick(sample.arena, now, sample_change(number));
}

static const char *tag_of(int number)
{
    sample_poll();
    return change_at_home(sample_change(number))->last->tag ?: "none";
}

TEST(a_branch_inherits_by_descent_and_not_by_date)
{
    LAND(10, "Before");
    LAND(11, "After");
    sample_branch("1.6.x", HASH(10));
    PUSH(20, "Set the version", .on = "1.6.x");
    assert_true(inherits("1.6.x", 10));
    assert_false(inherits("1.6.x", 11));
    PUSH(21, "Merge branch 'main'", .on = "1.6.x", .head = "main");
    LAND(12, "Later");
    assert_true(inherits("1.6.x", 11));
    assert_false(inherits("1.6.x", 12));
    assert_string_equal(sample_line("1.6.x")->cut_sha, HASH(10));
}

static void leave_unread(int number)
{
    FOR_EACH (CommitFact, commit, sample.snapshot.commits)
        if (g_str_equal(commit->sha, sample_hash(number)))
            g_ptr_array_remove(sample.snapshot.commits, commit);
}

TEST(an_old_topic_does_not_bring_the_line_from_before_what_was_read)
{
    PUSH(10, "Pushed");
    LAND(11, "Rebased", .by = BY_REBASE);
    sample_branch("early", "main");
    LAND(12, "Merged", .by = BY_MERGE);
    sample_branch("later", "main");
    sample_branch("hotfix", "main");
    PUSH(30, "Old work", .on = "early");
    PUSH(31, "More of it", .on = "early");
    PUSH(32, "Other work", .on = "later");
    PUSH(33, "Old fix", .on = "hotfix");
    PUSH(13, "In the gap");
    PUSH(14, "At the cut");
    sample_branch(OLD, "main");
    sample_branch(LINE, "main");
    LAND(15, "The work", .head = "early", .by = BY_MERGE);
    PUSH(16, "Merge branch 'later'", .head = "later");
    LAND(20, "The fix", .on = OLD, .head = "hotfix", .by = BY_MERGE);
    leave_unread(13);
    assert_true(inherits(LINE, 11));
    assert_true(inherits(LINE, 12));
    assert_false(inherits(LINE, 15));
    assert_false(inherits(LINE, 32));
    assert_int_equal(array_length(sample_change(15)->commits), 3);
    assert_int_equal(array_length(sample_change(20)->commits), 2);
}

TEST(branches_rank_by_version_beneath_main_and_stable)
{
    const char *const expected[] = {"main", "stable", "1.10.x", LINE, OLD};

    sample_branch("1.10.x", "main");
    sample_branch("stable", "main");
    LAND(10, "Stop the leak", .label = "backport stable");
    sample_poll();
    for (int rank = 0; rank < (int)G_N_ELEMENTS(expected); rank++)
        assert_int_equal(sample_line(expected[rank])->rank, rank);
}

TEST(each_way_of_merging_gives_its_pick)
{
    LAND(10, "Squashed", TWO_COMMITS);
    LAND(11, "Merged", TWO_COMMITS, .by = BY_MERGE);
    PUSH(12, "Pushed");
    LAND(13, "Rebased", TWO_COMMITS, .by = BY_REBASE, WANTED);
    assert_string_equal(pick_of(10), HASH(10));
    assert_string_equal(pick_of(11), "-m 1 " HASH(11));
    assert_string_equal(pick_of(12), HASH(12));
    assert_string_equal(pick_of(13), "beef130aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa " HASH(13));
    assert_int_equal(array_length(history()->sources), 5);
}

/* GitHub shows the open PR as merged by that commit. */
static void show_as_merged(int number, const char *sha)
{
    FOR_EACH (PullFact, pull, sample.snapshot.pulls)
        if (pull->number == number) {
            pull->state = PULL_MERGED;
            pull->merged_at = pull->closed_at = sample.snapshot.now;
            pull->merge_sha = sha;
        }
}

/* Its commits are those of the changes `number` + 20 and `number` + 40. */
static void open_from_branch(int number, const char *head, const char *start, const char *base)
{
    sample_branch(head, start);
    PUSH(number + 20, "First", .on = head);
    PUSH(number + 40, "Second", .on = head);
    OPEN(number, "Two steps", .on = base, .head = head);
}

TEST(each_pr_of_a_batch_is_picked_alone)
{
    open_from_branch(10, "one", "main", "main");
    open_from_branch(11, "two", "main", "main");
    sample_branch("batch", "main");
    PUSH(60, "Merge one", .on = "batch", .head = "one");
    PUSH(61, "Merge two", .on = "batch", .head = "two");
    PUSH(62, "Merge the batch", .head = "batch");
    show_as_merged(10, HASH(62));
    show_as_merged(11, HASH(62));
    assert_string_equal(pick_of(10), HASH(30) " " HASH(50));
    assert_string_equal(pick_of(11), HASH(31) " " HASH(51));

    sample_branch("main", "batch");
    show_as_merged(10, HASH(61));
    show_as_merged(11, HASH(61));
    assert_string_equal(pick_of(10), "-m 1 " HASH(60));
    assert_string_equal(pick_of(11), "-m 1 " HASH(61));
}

TEST(and_each_of_a_stack_on_any_branch)
{
    const char *const bases[] = {"main", LINE};

    for (int i = 0; i < 2; i++) {
        const int low = 10 + 3 * i;

        open_from_branch(low, "low", bases[i], bases[i]);
        open_from_branch(low + 2, "middle", "low", "low");
        open_from_branch(low + 1, "top", "middle", "middle");
        PUSH(60 + i, "Merge the stack", .on = bases[i], .head = "top");
        for (int number = low; number < low + 3; number++)
            show_as_merged(number, sample_hash(60 + i));
    }
    for (int number = 10; number < 16; number++)
        assert_string_equal(pick_of(number),
                            arena_printf(sample.arena, "%s %s", sample_hash(number + 20),
                                         sample_hash(number + 40)));
}

TEST(and_each_squash_of_one_push)
{
    LAND(10, "Lower");
    LAND(11, "Upper");
    show_as_merged(10, HASH(11));
    assert_string_equal(pick_of(10), HASH(10));
    assert_string_equal(pick_of(11), HASH(11));
}

TEST(a_rebase_owns_the_commits_past_the_end_of_githubs_list)
{
    LAND(10, "A long series", .by = BY_REBASE, WANTED,
         .commits = {{"First", "a.c +a"}, {"Second", "b.c +b"}, {"Third", "c.c +c"}});
    sample_poll();
    FOR_EACH (LookupFact, lookup, sample.snapshot.lookups)
        if (lookup->kind == NEED_PULL_COMMITS) {
            g_ptr_array_set_size(lookup->commits, 1);
            lookup->truncated = true;
        }
    sample_poll();
    assert_int_equal(array_length(sample_change(10)->commits), 3);
}

TEST(a_pr_that_was_pushed_again_consists_of_its_last_landing)
{
    CLOSE(10, "Stop the leak", .patch = FIX);
    PUSH(11, "Stop the leak", .body = "PR-URL: https://github.com/acme/widgets/pull/10");
    PUSH(12, "Undo", .body = REVERTS(HASH(11)), .patch = UNFIX);
    PUSH(13, "Stop the leak", .body = "PR-URL: https://github.com/acme/widgets/pull/10");
    assert_string_equal(pick_of(10), HASH(13));
}

TEST(a_force_push_takes_a_pr_off_main_unless_its_commit_was_only_rebased)
{
    LAND(10, "Stop the leak");
    LAND(11, "Add a cache");
    sample_branch("main", HASH(99));
    PUSH(12, "Add a cache");
    sample_poll();
    assert_true(sample_change(10)->lost_its_commit);
    assert_null(sample_change(10)->branch);
    assert_string_equal(pick_of(11), HASH(12));
}

TEST(a_pr_that_merges_a_line_owns_none_of_its_work)
{
    LAND(20, "Hotfix", .on = OLD);
    PUSH(21, "Another", .on = OLD);
    LAND(22, "Merge up", .on = LINE, .head = OLD, .by = BY_MERGE);
    LAND(23, "Real work", .on = LINE, .by = BY_MERGE);
    sample_poll();
    assert_true(sample_change(22)->is_merge);
    assert_false(sample_change(23)->is_merge);
    assert_ptr_equal(sample_change(21)->branch, sample_line(OLD));
    assert_non_null(change_on(sample_change(20), sample_line(LINE)));
}

TEST(nor_once_that_line_has_been_deleted)
{
    sample_branch("1.3.x", OLD);
    LAND(20, "Hotfix", .on = "1.3.x");
    PUSH(21, "Another", .on = "1.3.x");
    LAND(22, "Merge up", .on = OLD, .head = "1.3.x", .by = BY_MERGE);
    FOR_EACH (Ref, branch, sample.snapshot.branches)
        if (g_str_equal(branch->name, "1.3.x"))
            g_ptr_array_remove(sample.snapshot.branches, branch);
    sample_poll();
    assert_true(sample_change(22)->is_merge);
    assert_ptr_equal(sample_change(20)->branch, sample_line(OLD));
}

static void merge_topic(int number, const char *subject, const char *base)
{
    sample_branch("topic", base);
    PUSH(number + 20, "Escape the page", .on = "topic", .patch = "a.c +a*6");
    PUSH(number + 40, "Escape the header", .on = "topic", .patch = "b.c +b*6");
    PUSH(number, subject, .on = base, .head = "topic", .patch = "a.c +a*6; b.c +b*6");
}

TEST(a_merge_of_a_topic_with_no_pr_is_one_change)
{
    policy_add_rule(sample.policy, "1.*")->everything = true;
    merge_topic(10, "Merge commit from fork", "main");
    assert_state(10, LINE, "missing");
    assert_string_equal(pick_of(10), "-m 1 " HASH(10));
    assert_ptr_equal(sample_change(30), sample_change(10));
    assert_string_equal(sample_change(10)->title, "Escape the page");

    merge_topic(11, "Merge commit from fork", OLD);
    assert_state(10, OLD, "done");

    PUSH(20, "Escape the page", .on = LINE, .body = PICKED_FROM(HASH(30)), .patch = "a.c +a*6");
    sample_poll();
    assert_true(sample_row(10, LINE)->blocking);
    PUSH(21, "Escape the header", .on = LINE, .body = PICKED_FROM(HASH(50)), .patch = "b.c +b*6");
    assert_state(10, LINE, "done");
    assert_false(sample_row(10, LINE)->blocking);
}

TEST(but_not_a_pull_or_a_merge_of_a_line_that_is_gone)
{
    const struct {
        const char *subject;
        bool is_topic;
    } merges[] = {
        {"Merge branch 'pool-leak'", true},
        {"Merge remote-tracking branch 'fork/pool-leak' into main", true},
        {"Merge pull request from GHSA-2345-6789-cfgh", true},
        {"Merge branch 'main' of example.org:acme/widgets", false},
        {"Merge remote-tracking branch 'origin/master'", false},
        {"Merge branch 'next' into pool-leak", false},
        {"Merge branch '1.3.x'", false},
        {"Merge branch 'oldstable'", false},
        {"Merge tag 'v1.3.9'", false},
    };

    for (int i = 0; i < (int)G_N_ELEMENTS(merges); i++) {
        merge_topic(10 + i, merges[i].subject, "main");
        sample_poll();
        assert_int_equal(sample_change(10 + i)->is_merge, !merges[i].is_topic);
        assert_int_equal(sample_change(30 + i) == sample_change(10 + i), merges[i].is_topic);
    }
}

TEST(nor_where_one_of_its_commits_has_a_fate_of_its_own)
{
    policy_add_rule(sample.policy, "1.*")->everything = true;
    merge_topic(10, "Merge branch 'topic'", "main");
    PUSH(20, "Merge branch 'topic' into " LINE, .on = LINE, .head = "topic");
    assert_true(inherits(LINE, 30));
    assert_true(inherits("main", 30));

    merge_topic(11, "Merge branch 'topic'", "main");
    sample_decide(DECISION_WAIVE, 0, OLD, NULL)->change.sha = HASH(31);
    assert_state(31, OLD, "waived");
    assert_false(sample_row(51, OLD)->state == STATE_WAIVED);

    merge_topic(12, "Merge branch 'topic' into " OLD, OLD);
    sample_tag("v1.4.1", HASH(52));
    assert_string_equal(tag_of(32), "v1.4.1");
}

TEST(a_pr_from_main_that_was_opened_by_mistake_is_a_merge)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    OPEN(20, "Main", .on = LINE, .head = "main", .patch = FIX);
    assert_state(10, LINE, "missing");
    assert_true(sample_change(20)->is_merge);
}

TEST(commits_that_two_lines_share_were_made_on_the_older_or_the_wider)
{
    PUSH(20, "Hotfix", .on = LINE);
    sample_branch("1.6.x", LINE);
    sample_branch("release/1.5.1", LINE);
    sample_poll();
    assert_ptr_equal(sample_change(20)->branch, sample_line(LINE));
}

static bool is_chore(int number)
{
    sample_poll();
    return change_is_chore(sample_change(number));
}

TEST(a_chore_changes_versions_and_notes_alone)
{
    PUSH(20, "Whatever", .on = LINE, .patch = "VERSION +new -old; CHANGELOG.md +notes*20");
    PUSH(21, "Release 1.5.2", .on = LINE, .patch = "setup.py +newer -new; docs/index.md +link");
    PUSH(22, "Release 1.5.3", .on = LINE, .patch = "VERSION +newest -newer; " FIX);
    PUSH(23, "Check the size", .on = LINE, .patch = "setup.py +size");
    assert_true(is_chore(20));
    assert_true(is_chore(21));
    assert_false(is_chore(22));
    assert_false(is_chore(23));
}

TEST(an_abbreviated_hash_names_a_commit_unless_two_begin_so)
{
    LAND(10, "Two steps", TWO_COMMITS, .by = BY_MERGE);
    PUSH(20, "Pick", .on = LINE, .body = PICKED_FROM("feed101"));
    assert_rule(10, 20, "claimed");
    assert_true(named_is_one_commit(sample_link(10, 20)->claim->named));

    sample.snapshot.lookups = NULL;
    arena_append(sample.arena, &sample.snapshot.commits,
                 ARENA_NEW(sample.arena, CommitFact, .sha = "feed101b", .parents = "",
                           .subject = "", .title_key = ""));
    sample_poll();
    assert_null(((const Named *)array_at(sample_change(20)->names, 0))->commit);
}

TEST(a_final_release_goes_before_a_nearer_pre_release)
{
    PUSH(20, "One", .on = LINE);
    sample_tag("nightly", LINE);
    assert_string_equal(tag_of(20), "none");
    sample_tag("v1.5.1rc1", LINE);
    assert_string_equal(tag_of(20), "v1.5.1rc1");
    PUSH(21, "Two", .on = LINE);
    sample_tag("v1.5.1", LINE);
    PUSH(22, "Three", .on = LINE);
    sample_tag("v1.5.2", LINE);
    assert_string_equal(tag_of(20), "v1.5.1");
}

TEST(a_tag_of_main_does_not_release_a_line_that_was_merged_into_it)
{
    LAND(10, "Stop the leak", .patch = FIX, WANTED);
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    PUSH(11, "Merge branch '1.5.x'", .head = LINE, .patch = "");
    sample_tag("v2.0.0", "main");
    assert_state(10, LINE, "done");
    assert_null(sample_row(10, LINE)->released_in);
}

TEST(a_release_pr_whose_own_commit_is_tagged_is_in_that_release)
{
    PUSH(20, "Hotfix", .on = LINE);
    LAND(21, "Prepare 1.5.1", .on = LINE, .by = BY_MERGE);
    sample_tag("v1.5.1", OWN_HASH(21, 0));
    PUSH(22, "Later", .on = LINE);
    sample_tag("v1.5.2", LINE);
    assert_string_equal(tag_of(20), "v1.5.1");
    assert_string_equal(tag_of(21), "v1.5.1");
    assert_string_equal(tag_of(22), "v1.5.2");
}

TEST(a_first_release_on_main_belongs_to_the_line_that_is_cut_from_it)
{
    sample_tag("v1.5.0", "main");
    LAND(10, "Add a cache");
    sample_tag("v1.6.0", "main");
    sample_poll();
    assert_int_equal(array_length(sample_line(LINE)->releases), 1);
    assert_int_equal(array_length(sample_line("main")->releases), 1);
}

static bool has_ended(const char *name)
{
    sample_poll();
    return sample_line(name)->end != LINE_GOES_ON;
}

TEST(a_line_ends_when_it_is_released_and_rests_since_the_next_was_cut)
{
    PUSH(20, "Hotfix", .on = LINE);
    PUSH(10, "Start on 1.6");
    sample_branch("1.6.x", "main");
    assert_false(has_ended(LINE));
    sample_tag("v1.5.0", LINE);
    assert_true(has_ended(LINE));
    PUSH(21, "Another", .on = LINE);
    assert_false(has_ended(LINE));
}

TEST(a_single_releases_branch_ends_with_its_tag)
{
    sample_branch("release/1.6.1", "main");
    PUSH(20, "Hotfix", .on = "release/1.6.1");
    sample_tag("v1.6.1rc1", "release/1.6.1");
    assert_false(has_ended("release/1.6.1"));
    sample_tag("v1.6.1", "release/1.6.1");
    assert_true(has_ended("release/1.6.1"));
}

TEST(a_quiet_line_retires_at_a_known_moment_but_never_the_highest)
{
    const Timestamp retires_at = sample.snapshot.now + sample.policy->retire_after;

    assert_int_equal(history()->again_at, retires_at);
    sample_wait(sample.policy->retire_after);
    sample_poll();
    assert_int_equal(sample_line(OLD)->status, BRANCH_RETIRED);
    assert_int_equal(sample_line(LINE)->status, BRANCH_ACTIVE);
}

TEST(nor_one_that_the_config_lists_by_name)
{
    policy_add_rule(sample.policy, OLD);
    policy_add_rule(sample.policy, "1.*");
    sample_wait(2 * sample.policy->retire_after);
    sample_poll();
    assert_int_equal(sample_line(OLD)->status, BRANCH_ACTIVE);
}

TEST(a_line_flows_after_two_merges_and_for_ninety_days)
{
    PUSH(20, "One", .on = OLD);
    PUSH(30, "Catch up", .on = LINE, .head = OLD);
    assert_string_equal(flows_into(OLD), "none");
    PUSH(21, "Two", .on = OLD);
    PUSH(31, "Catch up", .on = LINE, .head = OLD);
    sample_wait(89 * DAY);
    assert_string_equal(flows_into(OLD), LINE);
    assert_string_equal(flows_into(LINE), "none");
    sample_wait(2 * DAY);
    assert_string_equal(flows_into(OLD), "none");
}

TEST(nor_into_a_line_that_was_cut_from_it_after_those_merges)
{
    sample_branch("1.3.x", OLD);
    for (int round = 0; round < 2; round++) {
        PUSH(20 + round, "Hotfix", .on = "1.3.x");
        PUSH(30 + round, "Catch up", .on = OLD, .head = "1.3.x");
    }
    sample_branch(LINE, OLD);
    assert_string_equal(flows_into("1.3.x"), OLD);
    assert_string_equal(flows_into(OLD), "none");
}

TEST(only_subjects_tell_of_the_merges_of_a_line_that_was_cut_again)
{
    for (int round = 0; round < 2; round++) {
        sample_branch("stable", "main");
        PUSH(20 + round, "Hotfix", .on = "stable");
        assert_string_equal(tracked_because("stable"),
                            round ? "merged into the default branch" : "untracked");
        PUSH(10 + round, "Merge branch 'stable'", .head = "stable");
    }
    sample_branch("stable", "main");
    assert_string_equal(flows_into("stable"), "main");
}

TEST(a_branch_is_tracked_for_what_the_repository_does_with_it)
{
    const char *const names[] = {"202405", "202411", "maple", "feature", "maple-staging"};

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        sample_branch(names[i], "main");
    LAND(10, "Stop the leak", .label = "Request for 202405 Branch");
    LAND(20, "Backport of #10", .on = "maple");
    LAND(21, "Backport of #10", .on = "maple-staging");
    LAND(22, "Backport of #10", .on = "feature");
    OPEN(23, "The feature", .on = LINE, .head = "feature");
    assert_string_not_equal(tracked_because("202405"), "untracked");
    assert_string_not_equal(tracked_because("202411"), "untracked");
    assert_string_equal(tracked_because("maple"), "backports go to it");
    assert_string_equal(tracked_because("maple-staging"), "untracked");
    assert_string_equal(tracked_because("feature"), "untracked");

    policy_add_rule(sample.policy, LINE);
    assert_string_equal(tracked_because("maple"), "untracked");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_branch_inherits_by_descent_and_not_by_date),
        SAMPLE_TEST(an_old_topic_does_not_bring_the_line_from_before_what_was_read),
        SAMPLE_TEST(branches_rank_by_version_beneath_main_and_stable),
        SAMPLE_TEST(each_way_of_merging_gives_its_pick),
        SAMPLE_TEST(each_pr_of_a_batch_is_picked_alone),
        SAMPLE_TEST(and_each_of_a_stack_on_any_branch),
        SAMPLE_TEST(and_each_squash_of_one_push),
        SAMPLE_TEST(a_rebase_owns_the_commits_past_the_end_of_githubs_list),
        SAMPLE_TEST(a_pr_that_was_pushed_again_consists_of_its_last_landing),
        SAMPLE_TEST(a_force_push_takes_a_pr_off_main_unless_its_commit_was_only_rebased),
        SAMPLE_TEST(a_pr_that_merges_a_line_owns_none_of_its_work),
        SAMPLE_TEST(nor_once_that_line_has_been_deleted),
        SAMPLE_TEST(a_merge_of_a_topic_with_no_pr_is_one_change),
        SAMPLE_TEST(but_not_a_pull_or_a_merge_of_a_line_that_is_gone),
        SAMPLE_TEST(nor_where_one_of_its_commits_has_a_fate_of_its_own),
        SAMPLE_TEST(a_pr_from_main_that_was_opened_by_mistake_is_a_merge),
        SAMPLE_TEST(commits_that_two_lines_share_were_made_on_the_older_or_the_wider),
        SAMPLE_TEST(a_chore_changes_versions_and_notes_alone),
        SAMPLE_TEST(an_abbreviated_hash_names_a_commit_unless_two_begin_so),
        SAMPLE_TEST(a_final_release_goes_before_a_nearer_pre_release),
        SAMPLE_TEST(a_tag_of_main_does_not_release_a_line_that_was_merged_into_it),
        SAMPLE_TEST(a_release_pr_whose_own_commit_is_tagged_is_in_that_release),
        SAMPLE_TEST(a_first_release_on_main_belongs_to_the_line_that_is_cut_from_it),
        SAMPLE_TEST(a_line_ends_when_it_is_released_and_rests_since_the_next_was_cut),
        SAMPLE_TEST(a_single_releases_branch_ends_with_its_tag),
        SAMPLE_TEST(a_quiet_line_retires_at_a_known_moment_but_never_the_highest),
        SAMPLE_TEST(nor_one_that_the_config_lists_by_name),
        SAMPLE_TEST(a_line_flows_after_two_merges_and_for_ninety_days),
        SAMPLE_TEST(nor_into_a_line_that_was_cut_from_it_after_those_merges),
        SAMPLE_TEST(only_subjects_tell_of_the_merges_of_a_line_that_was_cut_again),
        SAMPLE_TEST(a_branch_is_tracked_for_what_the_repository_does_with_it),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
