/* What is inferred blocks only where it is worth waking someone for. */
#include "sample.h"

static void land_and_backport(const char *branch, const char *patch)
{
    LAND(10, "Stop the leak", .patch = patch);
    LAND(20, "Backport of #10", .on = branch, .patch = patch);
}

static void cut_later(const char *name)
{
    LAND(80 + (int)array_length(sample.snapshot.branches), name);
    sample_branch(name, "main");
}

TEST(a_change_with_no_code_is_only_offered)
{
    land_and_backport(OLD, "tests/test_pool.py +case*4; .github/workflows/ci.yml +job*4");
    assert_state(10, LINE, "candidate");
}

TEST(a_label_that_refuses_the_line_settles_it_and_a_plain_one_leaves_an_offer)
{
    land_and_backport(OLD, FIX);
    sample_label(10, "dont-land-on-1.4.x");
    assert_state(10, LINE, "missing");
    sample.snapshot.past_requests = NULL;
    sample_label(10, "no-backport");
    assert_state(10, LINE, "candidate");
    sample_label(10, "dont-land-on-v1.5.x");
    assert_state(10, LINE, "none");
}

TEST(a_refusal_does_not_undo_a_request)
{
    LAND(10, "Stop the leak", WANTED);
    sample_label(10, "no-backport 1.5.x");
    assert_state(10, LINE, "missing");
}

TEST(a_single_release_ends_with_its_tag)
{
    sample_branch("release/2.0.1", "main");
    land_and_backport("release/2.0.1", FIX);
    sample_tag("v2.0.1", "release/2.0.1");
    LAND(11, "Mend it", .body = "Fixes a regression from #10");
    assert_state(11, "release/2.0.1", "none");
    LAND(21, "Fix the list too", .on = "release/2.0.1");
    assert_state(11, "release/2.0.1", "missing");
    sample_tag("v2.0.2", "release/2.0.1");
    assert_state(11, "release/2.0.1", "missing");
}

TEST(a_superseded_line_is_only_offered_a_mend_until_it_has_a_commit)
{
    sample_branch("2.0.x", "main");
    land_and_backport("2.0.x", FIX);
    sample_tag("v2.0.1", "2.0.x");
    cut_later("2.1.x");
    PUSH(30, "Release 2.1.0", .on = "2.1.x");
    sample_tag("v2.1.0", "2.1.x");
    LAND(11, "Mend it", .body = "Fixes a regression from #10");
    assert_state(11, "2.0.x", "candidate");
    PUSH(31, "Prepare a release", .on = "2.0.x");
    assert_state(11, "2.0.x", "missing");
}

TEST(a_revert_of_what_the_line_never_had_is_not_owed)
{
    policy_add_rule(sample.policy, LINE)->everything = true;
    LAND(10, "Stop the leak", .patch = FIX);
    LAND(11, "Revert \"Stop the leak\"", .body = "Reverts #10", .patch = UNFIX);
    assert_state(11, LINE, "waived");
    LAND(20, "Backport of #10", .on = LINE, .patch = FIX);
    assert_state(11, LINE, "missing");
}

TEST(nor_is_a_line_of_which_the_branch_has_a_later_version)
{
    land_and_backport(OLD, "go.mod -go1 +go2");
    LAND(11, "Move to a newer toolchain", .patch = "go.mod -go2 +go3");
    assert_state(10, LINE, "missing");
    LAND(21, "Backport of #11", .on = LINE, .patch = "go.mod -go1 +go3");
    assert_state(10, LINE, "waived");
}

TEST(nothing_is_inferred_or_owed_outside_the_scope)
{
    policy_add_rule(sample.policy, LINE)->scope = g_strsplit("bindings/*", ",", -1);
    policy_add_rule(sample.policy, OLD);
    land_and_backport(OLD, FIX);
    LAND(11, "Fix the core", WANTED, .patch = "core/a.c +a*3");
    LAND(12, "Fix both", WANTED, .patch = "core/b.c +b*30; bindings/b.c +c*4");
    assert_state(10, LINE, "none");
    assert_state(11, LINE, "waived");
    assert_state(12, LINE, "missing");
    LAND(22, "Backport of #12", .on = LINE, .patch = "bindings/b.c +c*4");
    assert_state(12, LINE, "done");
    assert_false(sample_row(12, LINE)->blocking);
}

TEST(a_lines_upkeep_is_not_offered_to_the_default_branch)
{
    LAND(20, "Bump the images", .on = LINE, .patch = "docker/Dockerfile -old +new");
    LAND(21, "Use newer runners", .on = LINE, .patch = ".github/workflows/ci.yml +job*9");
    LAND(22, "Fix the check of versions", .on = LINE, .patch = "src/check.c -wrong +right");
    assert_state(20, "main", "none");
    assert_state(21, "main", "none");
    assert_state(22, "main", "candidate");
}

TEST(a_lines_own_fix_is_offered_to_one_that_was_cut_later)
{
    LAND(20, "Stop the leak", .on = OLD, .patch = FIX);
    cut_later("1.6.x");
    assert_state(20, "1.6.x", "candidate");
    assert_state(20, LINE, "none");
}

TEST(and_so_is_its_own_revert_where_that_has_what_it_undid)
{
    LAND(10, "Stop the leak", .patch = FIX);
    cut_later("1.6.x");
    LAND(20, "Revert \"Stop the leak\"", .on = "1.6.x", .body = "Reverts #10", .patch = UNFIX);
    cut_later("1.7.x");
    assert_state(20, "1.7.x", "candidate");
}

TEST(what_a_candidate_took_is_offered_to_its_line)
{
    sample_branch("release-2.1", "main");
    sample_branch("release-2.1.1-rc", "release-2.1");
    land_and_backport("release-2.1.1-rc", FIX);
    assert_state(10, "release-2.1", "candidate");
}

TEST(code_names_go_by_their_cuts)
{
    policy_add_rule(sample.policy, "[op]*");
    cut_later("puffin");
    cut_later("otter");
    land_and_backport("puffin", FIX);
    LAND(11, "Fix the list", .label = "backport");
    assert_state(10, "otter", "candidate");
    assert_state(11, "otter", "missing");
    assert_state(11, "puffin", "none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SAMPLE_TEST(a_change_with_no_code_is_only_offered),
        SAMPLE_TEST(a_label_that_refuses_the_line_settles_it_and_a_plain_one_leaves_an_offer),
        SAMPLE_TEST(a_refusal_does_not_undo_a_request),
        SAMPLE_TEST(a_single_release_ends_with_its_tag),
        SAMPLE_TEST(a_superseded_line_is_only_offered_a_mend_until_it_has_a_commit),
        SAMPLE_TEST(a_revert_of_what_the_line_never_had_is_not_owed),
        SAMPLE_TEST(nor_is_a_line_of_which_the_branch_has_a_later_version),
        SAMPLE_TEST(nothing_is_inferred_or_owed_outside_the_scope),
        SAMPLE_TEST(a_lines_upkeep_is_not_offered_to_the_default_branch),
        SAMPLE_TEST(a_lines_own_fix_is_offered_to_one_that_was_cut_later),
        SAMPLE_TEST(and_so_is_its_own_revert_where_that_has_what_it_undid),
        SAMPLE_TEST(what_a_candidate_took_is_offered_to_its_line),
        SAMPLE_TEST(code_names_go_by_their_cuts),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
