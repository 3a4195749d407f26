#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "model/policy.h"

static Policy *unusual_policy(void)
{
    Policy *policy = policy_new();
    BranchRule *rule = policy_add_rule(policy, "release/*");

    rule->labels = g_strsplit("é \"quoted\",b", ",", -1);
    rule->skip_labels = g_strsplit("skip", ",", -1);
    rule->skip_authors = g_strsplit("renovate[bot]", ",", -1);
    rule->skip_paths = g_strsplit("docs/*", ",", -1);
    rule->milestones = g_strsplit("1.*", ",", -1);
    rule->paths = g_strsplit("src/*", ",", -1);
    policy_add_rule(policy, "v20.x")->everything = true;
    policy->since = 5000000000;
    policy->grace = 0;
    policy->stalled_after = 2;
    policy->retire_after = 3;
    policy->conventions = false;
    policy->infer_followup = false;
    policy->infer_regression = false;
    policy->forward = FORWARD_NEVER;
    policy->mirror = policy->publish.issue = true;
    return policy;
}

static void survives_being_stored(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) original = unusual_policy();
    g_autofree char *json = policy_to_json(original);
    g_autoptr(Policy) policy = policy_from_json(json, NULL);
    g_autofree char *again = policy_to_json(policy);
    const BranchRule *first = policy->rules->pdata[0];
    const BranchRule *second = policy->rules->pdata[1];

    assert_string_equal(json, again);
    assert_int_equal(policy->since, 5000000000);
    assert_int_equal(policy->grace, 0);
    assert_int_equal(policy->stalled_after, 2);
    assert_int_equal(policy->retire_after, 3);
    assert_true(policy->infer_gap && policy->infer_revert);
    assert_false(policy->conventions || policy->infer_followup);
    assert_string_equal(first->labels[0], "é \"quoted\"");
    assert_string_equal(first->skip_labels[0], "skip");
    assert_int_equal(policy->forward, FORWARD_NEVER);
    assert_true(policy->mirror && policy->publish.issue);
    assert_false(policy->infer_regression || policy->publish.comment || policy->publish.status);
    assert_string_equal(first->skip_authors[0], "renovate[bot]");
    assert_string_equal(first->skip_paths[0], "docs/*");
    assert_string_equal(first->milestones[0], "1.*");
    assert_string_equal(first->paths[0], "src/*");
    assert_false(first->everything);
    assert_string_equal(second->name, "v20.x");
    assert_true(second->everything);
    assert_null(second->labels);
}

static void format_1_gets_the_defaults_of_later_keys(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_from_json(
        "{\"branches\":[{\"everything\":false,\"labels\":[],\"milestones\":[],\"name\":\"1.x\","
        "\"paths\":[],\"skip_labels\":[]}],\"conventions\":true,\"grace\":1,\"infer_followup\":"
        "true,"
        "\"infer_gap\":true,\"infer_revert\":true,\"retire_after\":3,\"since\":0,\"stalled_after\":"
        "2}",
        NULL);

    assert_non_null(policy);
    assert_true(policy->infer_regression);
    assert_int_equal(policy->forward, FORWARD_AUTO);
    assert_false(policy->mirror || policy->publish.comment);
    assert_null(((const BranchRule *)policy->rules->pdata[0])->skip_paths);
}

static void format_3_keeps_its_meaning(void **state G_GNUC_UNUSED)
{
    g_autoptr(Policy) policy = policy_from_json(
        "{\"branches\":[{\"everything\":false,\"labels\":[\"é \\\"quoted\\\"\",\"b\"],"
        "\"milestones\":[\"1.*\"],\"name\":\"release/*\",\"paths\":[\"src/*\"],"
        "\"skip_authors\":[\"renovate[bot]\"],\"skip_labels\":[\"skip\"],"
        "\"skip_paths\":[\"docs/*\"]},{\"everything\":true,\"name\":\"v20.x\"}],"
        "\"conventions\":false,\"forward\":2,\"grace\":0,\"infer_followup\":false,"
        "\"infer_gap\":true,\"infer_regression\":false,\"infer_revert\":true,\"mirror\":true,"
        "\"publish\":{\"comment\":false,\"issue\":true,\"review\":false,\"status\":false},"
        "\"retire_after\":3,\"since\":5000000000,\"stalled_after\":2}",
        NULL);
    g_autoptr(Policy) expected = unusual_policy();
    g_autofree char *json = policy_to_json(policy), *expected_json = policy_to_json(expected);

    assert_string_equal(json, expected_json);
}

static void damaged_text_is_refused(void **state G_GNUC_UNUSED)
{
    static const char *const damage[][2] = {
        {"{", "["},
        {"\"grace\":0", "\"grace\":\"0\""},
        {"[\"skip\"]", "[1]"},
        {"[\"skip\"]", "\"skip\""},
        {"\"forward\":2", "\"forward\":3"},
        {"\"issue\":true", "\"issue\":1"},
        {"\"name\"", "\"title\""},
    };
    g_autoptr(Policy) original = unusual_policy();

    for (size_t i = 0; i < G_N_ELEMENTS(damage); i++) {
        g_autofree char *json = policy_to_json(original);
        g_autoptr(GString) text = g_string_new(json);
        g_autoptr(GError) error = NULL;

        assert_int_equal(g_string_replace(text, damage[i][0], damage[i][1], 1), 1);
        assert_null(policy_from_json(text->str, &error));
        assert_true(g_str_has_prefix(error->message, "the stored policy is damaged: "));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(survives_being_stored),
        cmocka_unit_test(format_1_gets_the_defaults_of_later_keys),
        cmocka_unit_test(format_3_keeps_its_meaning),
        cmocka_unit_test(damaged_text_is_refused),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
