#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "text/requests.h"
#include "text/rules.h"

#define TWO "1.4.x 1.10.x"
#define NEWEST "newest:1.4.x newest:1.10.x"

typedef Request *Reader(const RequestScope *scope, const char *text);

/* What is asked of `branches`, in the form "1.4.x skip:1.10.x stray:2.0". */
typedef struct {
    const char *branches, *text, *expected;
} Case;

static Request *from_member(const RequestScope *scope, const char *body)
{
    Request *request = request_from_comment(scope, body, "MEMBER");

    for (size_t i = 0; i < scope->n_lines; i++)
        assert_true(request->effects[i] == EFFECT_NOTHING || request_may_be_in_comment(body));
    return request;
}

static void check(const Policy *policy, Reader *read, Case one)
{
    static const char *const prefixes[] = {[EFFECT_BACKPORT] = "",
                                           [EFFECT_IF_NEWEST] = "newest:",
                                           [EFFECT_IF_AFTER_CUT] = "after-cut:",
                                           [EFFECT_SKIP] = "skip:"};
    static const BranchRule plain = {.name = "*"};
    g_auto(GStrv) names = g_strsplit(one.branches, " ", -1);
    const size_t count = g_strv_length(names);
    g_autofree ReleaseBranch *lines = g_new(ReleaseBranch, count);
    g_autoptr(GString) got = g_string_new(NULL);

    for (size_t i = 0; i < count; i++)
        lines[i] = (ReleaseBranch){names[i], version_of_branch(names[i]),
                                   policy->rules->len ? rule_for_branch(policy, names[i]) : &plain};
    g_autoptr(Request) request = read(&(RequestScope){policy, "main", lines, count}, one.text);
    for (size_t i = 0; i < count; i++)
        if (request->effects[i] != EFFECT_NOTHING)
            g_string_append_printf(got, "%s%s ", prefixes[request->effects[i]], names[i]);
    for (char **stray = request->strays; stray && *stray; stray++)
        g_string_append_printf(got, "stray:%s ", *stray);
    if (g_strcmp0(g_strchomp(got->str), one.expected) != 0)
        fail_msg("'%s' asks '%s', not '%s'", one.text, got->str, one.expected);
}

static void check_each(const Policy *policy, Reader *read, const Case *cases)
{
    g_autoptr(Policy) defaults = policy_new();

    for (; cases->text; cases++)
        check(policy ? policy : defaults, read, *cases);
}

/* Each of `texts`, which | divides, asks the same of 1.4.x and 1.10.x. */
static void check_alike(Reader *read, const char *texts, const char *expected)
{
    g_autoptr(Policy) policy = policy_new();
    g_auto(GStrv) each = g_strsplit(texts, "|", -1);

    for (char **text = each; *text; text++)
        check(policy, read, (Case){TWO, *text, expected});
}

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
        "to be backported to the 1.4 branch|backport1.4|ci/backport-1.4|[bot] backport 1.4",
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
        "no-backport|No Backport|backport:skip|backport/none|pr/no-backport|skip-backport-1.4|"
        "dont-land-on-v1.4.x|don't backport|won’t backport to 1.4|backport not needed|"
        "do-not-merge/cherry-pick-not-approved|1.4 backport rejected|backport-done/9.9",
        "");
}

static void look_alikes_ask_nothing(void **state G_GNUC_UNUSED)
{
    check_alike(
        request_from_label,
        "bug|1.4.x|v1.4.3|affects-1.4|area/backport|backport-tooling|backports.zstd|backporter|"
        "backport-action|blathers-backport|backport-failed|backport/manual|backport-previous|"
        "forward-port 1.4|target: arm64|port 8080|target|pick|needs review|backport main|"
        "regression in 1.4|不 backport|stable-nominated|backport:version|",
        "");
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
    check(policy, from_member, (Case){TWO, "/backport to 1.4.x", ""});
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

static void commands_name_branches(void **state G_GNUC_UNUSED)
{
    check_alike(
        from_member,
        "/backport to 1.4.x|/backport 1.4|/Backport To `1.4.x`.|/backport! to 1.4.x|"
        "/backport 0a1b2c3 4d5e6f7a to 1.4.x|/backport :1.4.x|/cherry-pick 1.4.x|"
        "/cherrypick origin/1.4.x|/trop run backport-to 1.4.x|blathers backport 1.4|"
        "@Mergifyio backport 1.4.x|@meeseeksdev please backport to 1.4.x|"
        "@acmebot cherry-pick --onto 1.4.x -c regression|Thanks.\r\n\r\n  /backport 1.4.x \r\n|"
        "/backport to 1.4.x but not 1.10.x|```\ncode\n```\n/backport 1.4.x|"
        "> Should we?\n\n/backport 1.4.x|<!-- a note -->\n/backport 1.4.x|"
        "```a``` b\n/backport 1.4.x|/backport to the 1.4.x branch",
        "1.4.x");
    check_alike(from_member,
                "/backport 1.4.x 1.10.x|/backport to 1.4, 1.10|/backport to 1.4.x and 1.10.x|"
                "/cherry-pick 1.4.x\n/cherry-pick 1.10.x|/trop run backport-to 1.4.x,1.10.x",
                TWO);
    check_alike(from_member, "/backport to 1.5.x|/backport 1.5.x 1.5.x main", "stray:1.5.x");
}

static void talk_of_a_command_asks_nothing(void **state G_GNUC_UNUSED)
{
    check_alike(
        from_member,
        "Use /backport to 1.4.x|`/backport to 1.4.x`|> /backport to 1.4.x|"
        "    /backport to 1.4.x|```\n/backport to 1.4.x\n```|~~~sh\n/backport 1.4.x|"
        "````\n```\n/backport to 1.4.x\n```\n````|```\n~~~\n/backport 1.4.x\n```|"
        "<!--\n/backport 1.4.x\n-->|<pre>\n/backport 1.4.x\n</pre>|please backport to 1.4.x|"
        "@dev1 backport to 1.4.x?|/backport|/backport cancel 1.4.x|/backported 1.4.x|"
        "/cherry-pick 0a1b2c3d|/cherry-pick #12|/backport\n1.4.x|/backport to main|",
        "");
}

static void only_maintainers_command(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *association;
        RequestEffect ask;
    } cases[] = {
        {"OWNER", EFFECT_BACKPORT},        {"MEMBER", EFFECT_BACKPORT},
        {"COLLABORATOR", EFFECT_BACKPORT}, {"CONTRIBUTOR", EFFECT_NOTHING},
        {"NONE", EFFECT_NOTHING},          {NULL, EFFECT_NOTHING},
    };
    g_autoptr(Policy) policy = policy_new();
    const ReleaseBranch line = {"1.4.x", version_of_branch("1.4.x"),
                                rule_for_branch(policy, "1.4.x")};
    const RequestScope scope = {policy, "main", &line, 1};

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(Request) request =
            request_from_comment(&scope, "/backport to 1.4.x", cases[i].association);
        assert_int_equal(request->effects[0], cases[i].ask);
    }
    assert_false(request_may_be_in_comment("Looks good to me."));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(labels_name_a_branch_or_its_version),
        cmocka_unit_test(labels_for_work_under_way_ask),
        cmocka_unit_test(labels_that_name_no_branch_ask_for_the_newest),
        cmocka_unit_test(labels_for_done_or_not_needed_ask_nothing),
        cmocka_unit_test(look_alikes_ask_nothing),
        cmocka_unit_test(labels_pick_among_like_branches),
        cmocka_unit_test(labels_for_an_unknown_branch_are_strays),
        cmocka_unit_test(listed_labels_replace_the_conventions),
        cmocka_unit_test(a_patterns_label_goes_by_its_version),
        cmocka_unit_test(without_conventions_only_lists_ask),
        cmocka_unit_test(milestones_name_a_release),
        cmocka_unit_test(listed_milestones_replace_the_conventions),
        cmocka_unit_test(commands_name_branches),
        cmocka_unit_test(talk_of_a_command_asks_nothing),
        cmocka_unit_test(only_maintainers_command),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
