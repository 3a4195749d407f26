#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "request_cases.h"

static GStrv list(const char *items)
{
    return g_strsplit(items, "|", -1);
}

static void labels_name_a_branch_or_its_version(void **state G_GNUC_UNUSED)
{
    check_alike(
        request_from_label,
        "backport 1.4.x|Backport 1.4.X|backport-1.4|backport/v1.4|backport:1.4|"
        "backport-to-v1.4|needs backport to 1.4|needs-backport/1.4|Needs backport (1.4.x)|"
        "backport v1.4.3|backport-to-v1-4-test|backport release/1.4|v1.4-must-backport|"
        "cherrypick/1.4.x|cherry-pick/1.4|CherryPick:1.4.x|needs-cherry-pick-release-1.4|"
        "target/1.4.x|lts-watch-v1.4.x|triage/backport-1.4|backport-candidate-1-4-x|cp: 1.4|"
        "🍒 backport 1.4|:cherries: backport 1.4|backport_to_1_4|1.4 backport needed|"
        "to be backported to the 1.4 branch|backport1.4|ci/backport-1.4|[bot] backport "
        "1.4|port-to-1.4|merge to 1.4|ok-to-backport-1.4|please backport 1.4|type: automated "
        "backport 1.4|backport proposed 1.4",
        "1.4.x");
    check_alike(request_from_label,
                "backport 1.4, 1.10|backport 1.4 and 1.10|backport:all-open|"
                "backport 1.4.x 1.10.x|backport 1.4/1.10|backport-active-all",
                TWO);
}

static void labels_for_work_under_way_ask(void **state G_GNUC_UNUSED)
{
    check_alike(request_from_label,
                "backport-pending/1.4|in-flight/1.4.x|needs-manual-bp/1.4.x|backport-open-v1.4.x|"
                "backport-requested-v1.4.x|backport-blocked-v1.4.x|backport-failed-1.4|"
                "backport in progress: 1.4|failed backport 1.4.x|cherry-pick-conflict/1.4",
                "1.4.x");
}

static void labels_that_name_no_branch_ask_for_the_newest(void **state G_GNUC_UNUSED)
{
    check_alike(
        request_from_label,
        "to-be-backported|To Be Backported|needs backport|backport|kind/backport|needs-pick|"
        "backport-candidate|pr-must-backport|cherry pick required|backport/review|"
        "backport-request|backport pending|backport to stable|NeedsBackport|backport?|"
        "process/needs-cherry-pick|Still Needs Manual Backport|backport to-do|backport: yes",
        NEWEST);
}

static void labels_for_done_or_not_needed_ask_nothing(void **state G_GNUC_UNUSED)
{
    check_alike(
        request_from_label,
        "backported|backported-to-v1.4.x|backport-done/1.4|backport/done|merged/1.4.x|picked|"
        "backport-handled|cherry pick completed|pr-backports-created|cherry-picked 1.4|"
        "backport-done/9.9|no-backport 9.9|not for windows",
        "");
    check_alike(request_from_label,
                "no-backport|No Backport|backport:skip|backport/none|pr/no-backport|don't "
                "backport|backport not needed",
                "refuse:1.4.x refuse:1.10.x");
    check_alike(request_from_label,
                "skip-backport-1.4|dont-land-on-v1.4.x|won’t backport to 1.4|1.4 backport rejected",
                "refuse:1.4.x");
}

static void a_label_asks_by_a_branchs_name_or_by_needing_a_backport(void **state G_GNUC_UNUSED)
{
    check_alike(request_from_label, "1.4.x|1.4.X", "1.4.x");
    check_alike(
        request_from_label,
        "A4-needs-backport|needs backport soonish|urgent: must backport|needs-backport-non-urgent",
        "newest:1.4.x newest:1.10.x");
    check_each(NULL, request_from_label,
               (Case[]){
                   {"1.4.x ?gadget-2.0", "gadget-2.0", "stray:gadget-2.0"},
                   {"1.4.x ?windows", "windows", ""},
                   {"1.4.x ?beta", "beta-nominated", "stray:beta"},
                   {0},
               });
}

static void look_alikes_ask_nothing(void **state G_GNUC_UNUSED)
{
    check_alike(
        request_from_label,
        "bug|NeedsBackportReason|v1.4.3|affects-1.4|backporter|backport-failed|backport/manual|"
        "forward-port 1.4|forward-port to 1.4|target: arm64|port 8080|port to "
        "windows|target|pick|needs review|"
        "backport main|regression in 1.4|stable-nominated|ready to merge|"
        "8.has: port to stable|Included in 1.4 Branch|needs a new branch|",
        "");
}

static void other_words_beside_backport_are_unclear(void **state G_GNUC_UNUSED)
{
    check_alike(request_from_label,
                "area/backport|backport-tooling|blathers-backport|backport squid|不 "
                "backport|backport:prev-major|backport:version|backport/"
                "needs-tests|non-trivial-backport|backport-1.4.x-no-squash",
                "unclear");
}

static void labels_count_lines_from_the_newest(void **state G_GNUC_UNUSED)
{
    check_alike(request_from_label, "backport-previous|backport/prev|Backport to previous release",
                "previous:1.4.x previous:1.10.x");
    check_alike(request_from_label, "backport:prev-minor|backport-latest|9.needs: port to stable",
                NEWEST);
    check_each(NULL, request_from_label,
               (Case[]){
                   {"8.17 8.18 9.0", "backport-active-8", "8.17 8.18"},
                   {"8.17 8.18 9.0", "backport all 9.x", "9.0"},
                   {"8.17 8.18 9.0", "backport-active", "8.17 8.18 9.0"},
                   {"8.17 8.18 9.0", "backport-active-7", "stray:7"},
                   {0},
               });
}

static void labels_find_branches_that_are_not_tracked(void **state G_GNUC_UNUSED)
{
    check_each(NULL, request_from_label,
               (Case[]){
                   {"?202311 ?202405", "Request for 202405 Branch", "stray:202405"},
                   {"202311 202405", "Approved for 202405 Branch", "202405"},
                   {"?gizmo-3.0.x ?gizmo-4.0.x", "backport-to-gizmo-4.0.x", "stray:gizmo-4.0.x"},
                   {"?gizmo-3.0.x ?gizmo-4.0.x", "backport 4.0", "stray:gizmo-4.0.x"},
                   {"?v4_1_x ?v4_10_x", "backport 4.1", "stray:v4_1_x"},
                   {"?v4_1_x", "backport v4.1.2", "stray:v4_1_x"},
                   {TWO " ?stable", "Backport Stable", "stray:stable"},
                   {"?squid ?reef", "needs-backport/reef", "stray:reef"},
                   {"?no-gil", "backport no-gil", "stray:no-gil"},
                   {"2.x ?v2_4", "backport 2.4", "stray:v2_4"},
                   /* Somebody's work is no line. */
                   {"?bump-zlib-1.3 ?dev1/1.3.x ?1.3-rewrite ?backport-12-to-1.3", "backport 1.3",
                    "stray:1.3"},
                   {TWO " ?windows", "target: windows", ""},
                   {"release/1.4 ?v1_4", "backport 1.4", "release/1.4"},
                   {TWO " ?backport ?review", "backport/review", NEWEST},
                   {TWO " ?backport-1.4", "backport-1.4", "1.4.x"},
                   {0},
               });
}

static void a_bare_version_names_its_line(void **state G_GNUC_UNUSED)
{
    check_each(NULL, request_from_version_label,
               (Case[]){
                   {TWO, "v1.4.3", "1.4.x"},
                   {TWO, "1.10.0", "after-cut:1.10.x"},
                   {TWO, "v1.11.0", ""},
                   {TWO, "v1.3.9", "stray:v1.3.9"},
                   {"?v1_3_x", "v1.3.9", "stray:v1_3_x"},
                   {TWO, "affects 1.4.3", ""},
                   {0},
               });
}

static void assert_names_a_line(Reader *read, const char *texts, bool expected)
{
    static const BranchRule rule = {.name = "*"};
    g_autoptr(Policy) policy = policy_new();
    const ReleaseBranch line = {"1.4.x", version_of_branch("1.4.x"), &rule};
    g_auto(GStrv) each = list(texts);

    for (char **text = each; *text; text++) {
        g_autoptr(Request) request = read(&(RequestScope){policy, "main", &line, 1, NULL}, *text);
        if (request->names_a_line != expected)
            fail_msg("'%s' should name %s line", *text, expected ? "a" : "no");
    }
}

static void the_next_version_is_no_line(void **state G_GNUC_UNUSED)
{
    assert_names_a_line(request_from_label, "backport 1.4|backport 1.2|backport release/old", true);
    assert_names_a_line(request_from_label,
                        "backport|backport-previous|backport main|backport v1.5.0|no-backport",
                        false);
    assert_names_a_line(request_from_milestone, "1.4.0|1.4.2|1.3.9", true);
    assert_names_a_line(request_from_milestone, "1.5.0|1.5.1|gadget 0.3.1|Backlog", false);
}

static void a_patterns_skip_label_waives_the_line_that_it_names(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    policy_add_rule(policy, "1.*")->skip_labels = list("no-backport*|not for *|needs-python-*");
    check_each(policy, request_from_label,
               (Case[]){
                   {TWO, "no-backport 1.4.x", "skip:1.4.x"},
                   {TWO, "not for v1.10", "skip:1.10.x"},
                   {TWO, "no-backport 1.3.x", ""},
                   {TWO, "no-backport", "skip:1.4.x skip:1.10.x"},
                   {TWO, "needs-python-3.12", "skip:1.4.x skip:1.10.x"},
                   {0},
               });
}

static void labels_pick_among_like_branches(void **state G_GNUC_UNUSED)
{
    check_each(NULL, request_from_label,
               (Case[]){
                   {"1.1.x 1.10.x 11.1.x", "backport 1.1", "1.1.x"},
                   {"2.x 2.4", "backport 2.x", "2.x"},
                   {"2.x 2.4", "backport 2.4.1", "2.4"},
                   {"2.x 2.4", "backport 2.5.0", "2.x"},
                   {"v22.x v22.x-staging", "backport v22.x", "v22.x"},
                   {"v22.x v22.x-staging", "backport v22.x-staging", "v22.x-staging"},
                   {"release/a-2.0 release/b-2.0", "backport b-2.0", "release/b-2.0"},
                   {"release/a-2.0 release/b-2.0", "backport 2.0", "release/a-2.0 release/b-2.0"},
                   {"release/2.0 release/b-2.0", "backport 2.0", "release/2.0"},
                   {"release-9.1.1 release-9.1.2 release-9.2.0", "backport v9.1.x",
                    "newest:release-9.1.1 newest:release-9.1.2"},
                   {"stable29 stable30", "backport 29", "stable29"},
                   {"beta stable", "beta-nominated", "beta"},
                   {"beta stable", "beta-accepted", ""},
                   {"beta stable", "beta: needs backport", "beta"},
                   {"1.4.x stable", "backport to stable", "stable"},
                   {"release/no-gil", "backport release/no-gil", "release/no-gil"},
                   {"release/no-gil", "backport-done/release/no-gil", ""},
                   {0},
               });
}

static void labels_for_an_unknown_branch_are_strays(void **state G_GNUC_UNUSED)
{
    check_each(NULL, request_from_label,
               (Case[]){
                   {TWO, "backport 1.5.x", "stray:1.5.x"},
                   {TWO, "backport 1.4, 1.1", "1.4.x stray:1.1"},
                   {TWO, "needs backport to release/next", "stray:release/next"},
                   {TWO, "target/31-x-y", "stray:31-x-y"},
                   {TWO, "target/v7", "stray:v7"},
                   {"2.x", "backport 2.4", "stray:2.4"},
                   {"release/b-2.0", "backport release/c-2.0", "stray:release/c-2.0"},
                   {"", "backport 1.4", "stray:1.4"},
                   {0},
               });
}

static void listed_labels_replace_the_conventions(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    policy_add_rule(policy, "1.4.x")->labels = list("to-be-backported|ship-*");
    policy_add_rule(policy, "1.10.x")->skip_labels = list("ship-old");
    check_each(policy, request_from_label,
               (Case[]){
                   {TWO, "To-Be-Backported", "1.4.x"},
                   {TWO, "ship-old", "1.4.x skip:1.10.x"},
                   {TWO, "backport 1.4.x", ""},
                   {TWO, "backport-failed/1.4.x", "1.4.x"},
                   {TWO, "backport 1.10.x", "1.10.x"},
                   {TWO, "needs backport", "newest:1.10.x"},
                   {0},
               });
}

static void a_patterns_label_goes_by_its_version(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    policy_add_rule(policy, "1.*")->labels = list("hotfix|P1|ship*|backport*|v[0-9]*");
    check_each(policy, request_from_label,
               (Case[]){
                   {TWO, "hotfix", NEWEST},
                   {TWO, "P1", NEWEST},
                   {TWO " ?hotfix", "hotfix", NEWEST},
                   {TWO, "backport", NEWEST},
                   {TWO, "ship in 1.4", "1.4.x"},
                   {TWO, "v1.10.2", "1.10.x"},
                   {TWO, "ship in 1.5", "stray:1.5"},
                   {TWO, "backport-7", "stray:7"},
                   {TWO, "backport main", ""},
                   {TWO, "ship-all", TWO},
                   {0},
               });
}

static void without_conventions_only_lists_ask(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    policy->conventions = false;
    policy_add_rule(policy, "1.4.x")->labels = list("ship");
    policy_add_rule(policy, "1.10.x")->milestones = list("Next");
    check_each(policy, request_from_label,
               (Case[]){
                   {TWO, "ship", "1.4.x"},
                   {TWO, "backport 1.10.x", ""},
                   {TWO, "in-flight/1.4.x", ""},
                   {TWO, "backport 9.9", ""},
                   {0},
               });
    check(policy, request_from_milestone, (Case){TWO, "next", "1.10.x"});
    check(policy, request_from_milestone, (Case){TWO, "1.4.3", ""});
    check(policy, request_from_comment, (Case){TWO, "/backport to 1.4.x", ""});
    check(policy, request_from_version_label, (Case){TWO, "v1.4.3", ""});
    check(policy, request_from_text, (Case){TWO, "Backport-to: 1.4.x", ""});
}

static void milestones_name_a_release(void **state G_GNUC_UNUSED)
{
    check_alike(
        request_from_milestone,
        "1.4.3|v1.4.3|Widgets 1.4.12|core 2.1.0 & 1.4.8|1.4.x|1.4.3rc1|Go1.4.1|1.4.0 / 1.4.1",
        "1.4.x");
    check_alike(request_from_milestone, "1.4.0|v1.4|1.4.0-beta.1|Widgets 1.4", "after-cut:1.4.x");
    check_alike(request_from_milestone, "11.4.3|1.40.1|0.1.4|2.1.4.3|1.5.1|Backlog|Sprint 1|v1|",
                "");
    check_each(NULL, request_from_milestone,
               (Case[]){
                   {"v13 v14", "v13.2.0", "v13"},
                   {"v13 v14", "v14.0.0rc1", "after-cut:v14"},
                   {"v13 v14", "Sprint 14", ""},
                   {"1.x 1.4.x", "1.4.3", "1.4.x"},
                   {"release/acme-core-0.4 release/acme-cli-0.4", "acme.core 0.4.2",
                    "release/acme-core-0.4"},
                   {"release/core-0.4 release/cli-1.2", "core 1.2.1 & cli 0.4.1", ""},
                   {"release/core-0.4.2", "0.4.2", "release/core-0.4.2"},
                   {0},
               });
}

static void listed_milestones_replace_the_conventions(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_new();

    policy_add_rule(policy, "lts")->milestones = list("LTS *");
    policy_add_rule(policy, "1.*")->milestones = list("server *");
    check_each(policy, request_from_milestone,
               (Case[]){
                   {"lts " TWO, "lts 1.4.3", "lts"},
                   {"lts " TWO, "Server 1.4.3", "1.4.x"},
                   {"lts " TWO, "server 2.0.1", ""},
                   {"lts " TWO, "server hotfix", NEWEST},
                   {"lts " TWO, "client 1.4.3", ""},
                   {0},
               });
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_name_a_branch_or_its_version),
        cmocka_unit_test(labels_for_work_under_way_ask),
        cmocka_unit_test(labels_that_name_no_branch_ask_for_the_newest),
        cmocka_unit_test(labels_for_done_or_not_needed_ask_nothing),
        cmocka_unit_test(a_label_asks_by_a_branchs_name_or_by_needing_a_backport),
        cmocka_unit_test(look_alikes_ask_nothing),
        cmocka_unit_test(other_words_beside_backport_are_unclear),
        cmocka_unit_test(labels_count_lines_from_the_newest),
        cmocka_unit_test(labels_find_branches_that_are_not_tracked),
        cmocka_unit_test(a_bare_version_names_its_line),
        cmocka_unit_test(the_next_version_is_no_line),
        cmocka_unit_test(a_patterns_skip_label_waives_the_line_that_it_names),
        cmocka_unit_test(labels_pick_among_like_branches),
        cmocka_unit_test(labels_for_an_unknown_branch_are_strays),
        cmocka_unit_test(listed_labels_replace_the_conventions),
        cmocka_unit_test(a_patterns_label_goes_by_its_version),
        cmocka_unit_test(without_conventions_only_lists_ask),
        cmocka_unit_test(milestones_name_a_release),
        cmocka_unit_test(listed_milestones_replace_the_conventions),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
