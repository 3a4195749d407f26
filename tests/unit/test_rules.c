#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "text/rules.h"

static void assert_tracked(const Policy *policy, const char *names, bool expected)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);

    for (char **name = each; *name; name++)
        if ((rule_for_branch(policy, *name) != NULL) != expected)
            fail_msg("%s should %sbe tracked", *name, expected ? "" : "not ");
}

static void finds_the_usual_names(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    assert_tracked(policy, "3.12 25.3 1.4.x 1.4.X 26.x v7.1.x 31-x-y 4-2-x v13 v1.16", true);
    assert_tracked(policy, "v1.9-branch v2.1-stable 7-2-stable 16-11-stable v2-10-test", true);
    assert_tracked(policy, "release/2.7 release/next release/9.0.1xx-sr2 release/core-0.4", true);
    assert_tracked(policy, "release-1.6 release-v1.6 release-10.4.1 release_2.1 releases/2.9",
                   true);
    assert_tracked(policy, "stable30 stable-5.1.x stable/2024.2 branch-3.5 branch_9x rel-910",
                   true);
    assert_tracked(policy, "REL1_42 REL_17_STABLE maintenance/2.1.x support/1.x 2.3-maintenance",
                   true);
    assert_tracked(policy, "release-branch.go1.22 releases/gcc-14.1", true);
    assert_tracked(
        policy,
        "gizmo-release-1.4 v1.4-release-lts release-gizmo-2_1 1.4.x-release core/release-7 0.2.z",
        true);
    assert_false(rule_is_exact(rule_for_branch(policy, "1.4.x")));
}

static void leaves_out_staging_and_bots(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    assert_tracked(policy, "v22.x-staging release/9.0-staging staging-v25.1.2 staging/1.4", false);
    assert_tracked(policy, "backports-release-1.12 backport-12-to-1.4.x backport/1.4/pr-12", false);
    assert_tracked(policy, "dependabot/pip/zlib-1.3 cherry-pick-12-to-release-1.6", false);
    assert_tracked(policy, "release/backport-12-to-1.4 mergify/bp/release/1.4/pr-12", false);
}

static void leaves_out_branches_that_merely_hold_a_number(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    assert_tracked(policy, "1234 1234-fix fix-1234 issue/1.4 python-3.13 dev1/1.4.x 12-test",
                   false);
    assert_tracked(policy, "1.4-docs v2-rewrite 2025-01-31 patch-1 branch-1234 support/4711",
                   false);
    assert_tracked(policy, "release-notes-1.4 release-please--branches--main prepare-release-1.4",
                   false);
    assert_tracked(policy,
                   "release-1.4-fix-hang changeset-release/1.x pre-release-1.4 "
                   "tidy-after-release-1-4 dev1/trigger-1.4-release release-lock-4711 "
                   "release-please--branches--1.x",
                   false);
    assert_tracked(policy, "main develop stable beta gh-pages release", false);
}

static void assert_families(const char *pairs, bool expected)
{
    g_auto(GStrv) name = g_strsplit(pairs, " ", -1);

    for (size_t i = 0; name[i]; i += 2)
        if (branches_are_one_family(name[i], name[i + 1]) != expected)
            fail_msg("%s and %s should %sbe one family", name[i], name[i + 1],
                     expected ? "" : "not ");
}

static void a_family_differs_only_in_its_version(void **state G_GNUC_UNUSED)
{
    assert_families(
        "202311 202405 gizmo-3.0.x gizmo-4.x v4_1_x v4_2_x jdk17 jdk21 rel-830 rel-1000", true);
    assert_families(
        "fix-1234 fix-1235 1234 1235 202405 1.4.x 202405 12 gizmo-3.0 gadget-3.0 "
        "patch-1 patch-2 bump-zlib-1.2 bump-zlib-1.3 v1.x-staging v2.x-staging stable stable",
        false);
}

static void tells_kept_lines_from_staging(void **state G_GNUC_UNUSED)
{
    assert_true(branch_may_be_line("stable") && branch_may_be_line("LTS"));
    assert_false(branch_may_be_line("stable-sort") || branch_may_be_line("develop"));
    assert_true(branch_is_staging("v22.x-staging") && branch_is_staging("backports-release-1.4") &&
                branch_is_staging("backport/1.4/12"));
    assert_false(branch_is_staging("squid"));
}

static void the_first_entry_that_matches_rules(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();
    const BranchRule *exact = policy_add_rule(policy, "release/1.4");
    const BranchRule *pattern = policy_add_rule(policy, "release/*");

    assert_ptr_equal(rule_for_branch(policy, "release/1.4"), exact);
    assert_ptr_equal(rule_for_branch(policy, "release/core/2.0-staging"), pattern);
    assert_true(rule_is_exact(exact));
    assert_false(rule_is_exact(pattern));
    assert_tracked(policy, "1.4.x Release/1.4", false);
}

static void a_leading_star_does_not_match_heads_of_backports(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    policy_add_rule(policy, "*.x");
    assert_tracked(policy, "backport-12-to-1.4.x", false);
    policy_add_rule(policy, "backport/*");
    assert_tracked(policy, "1.4.x backport/1.4.x", true);
}

static void matches_globs(void **state G_GNUC_UNUSED)
{
    char *const globs[] = {"src/*.c", "v[0-9].?", "[Status] Größe", NULL};

    assert_true(globs_match(globs, "src/deep/file.c"));
    assert_true(globs_match(globs, "v1.x"));
    assert_false(globs_match(globs, "SRC/file.c"));
    assert_false(globs_match(globs, "lib/src/file.c"));
    assert_true(globs_match_any_case(globs, "SRC/file.c"));
    assert_true(globs_match_any_case(globs, "[STATUS] GRÖSSE"));
    assert_false(globs_match(NULL, "a") || globs_match_any_case(NULL, "a"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_usual_names),
        cmocka_unit_test(leaves_out_staging_and_bots),
        cmocka_unit_test(leaves_out_branches_that_merely_hold_a_number),
        cmocka_unit_test(a_family_differs_only_in_its_version),
        cmocka_unit_test(tells_kept_lines_from_staging),
        cmocka_unit_test(the_first_entry_that_matches_rules),
        cmocka_unit_test(a_leading_star_does_not_match_heads_of_backports),
        cmocka_unit_test(matches_globs),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
