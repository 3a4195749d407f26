#include "model/policy.h"

#include <jansson.h>

#include "base/array.h"

static void free_rule(void *data)
{
    BranchRule *rule = data;

    g_free(rule->name);
    g_strfreev(rule->labels);
    g_strfreev(rule->skip_labels);
    g_strfreev(rule->skip_authors);
    g_strfreev(rule->skip_paths);
    g_strfreev(rule->milestones);
    g_strfreev(rule->paths);
    g_free(rule);
}

Policy *policy_new(void)
{
    Policy *policy = g_new(Policy, 1);

    *policy = (Policy){
        .grace = 24 * HOUR,
        .stalled_after = 7 * DAY,
        .retire_after = 180 * DAY,
        .conventions = true,
        .infer_gap = true,
        .infer_followup = true,
        .infer_revert = true,
        .infer_regression = true,
        .rules = g_ptr_array_new_with_free_func(free_rule),
    };
    return policy;
}

void policy_free(Policy *policy)
{
    if (!policy)
        return;
    g_ptr_array_unref(policy->rules);
    g_free(policy);
}

BranchRule *policy_add_rule(Policy *policy, const char *name)
{
    BranchRule *rule = g_new0(BranchRule, 1);

    rule->name = g_strdup(name);
    g_ptr_array_add(policy->rules, rule);
    return rule;
}

static json_t *encode_globs(char *const *globs)
{
    json_t *array = json_array();

    for (; globs && *globs; globs++)
        json_array_append_new(array, json_string(*globs));
    return array;
}

static json_t *encode_rule(const BranchRule *rule)
{
    return json_pack("{s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:b}", "name", rule->name, "labels",
                     encode_globs(rule->labels), "skip_labels", encode_globs(rule->skip_labels),
                     "skip_authors", encode_globs(rule->skip_authors), "skip_paths",
                     encode_globs(rule->skip_paths), "milestones", encode_globs(rule->milestones),
                     "paths", encode_globs(rule->paths), "everything", rule->everything);
}

char *policy_to_json(const Policy *policy)
{
    json_t *rules = json_array();

    FOR_EACH (const BranchRule, rule, policy->rules)
        json_array_append_new(rules, encode_rule(rule));
    json_auto_t *root = json_pack(
        "{s:I, s:I, s:I, s:I, s:b, s:b, s:b, s:b, s:b, s:i, s:b, s:{s:b, s:b, s:b, s:b}, s:o}",
        "since", (json_int_t)policy->since, "grace", (json_int_t)policy->grace, "stalled_after",
        (json_int_t)policy->stalled_after, "retire_after", (json_int_t)policy->retire_after,
        "conventions", policy->conventions, "infer_gap", policy->infer_gap, "infer_followup",
        policy->infer_followup, "infer_revert", policy->infer_revert, "infer_regression",
        policy->infer_regression, "forward", (int)policy->forward, "mirror", policy->mirror,
        "publish", "comment", policy->publish.comment, "issue", policy->publish.issue, "status",
        policy->publish.status, "review", policy->publish.review, "branches", rules);
    return json_dumps(root, JSON_COMPACT | JSON_SORT_KEYS);
}

static bool decode_globs(const json_t *rule, const char *key, GStrv *out, GError **error)
{
    const json_t *array = json_object_get(rule, key);
    const size_t count = json_array_size(array);

    if (array && !json_is_array(array))
        return error_set(error, ERROR_FAILED, "%s is not a list", key);
    *out = count ? g_new0(char *, count + 1) : NULL;
    for (size_t i = 0; i < count; i++) {
        (*out)[i] = g_strdup(json_string_value(json_array_get(array, i)));
        if (!(*out)[i])
            return error_set(error, ERROR_FAILED, "%s holds something other than text", key);
    }
    return true;
}

static bool decode_rule(Policy *policy, json_t *object, GError **error)
{
    json_error_t failure;
    const char *name;
    int everything;

    if (json_unpack_ex(object, &failure, 0, "{s:s, s:b}", "name", &name, "everything", &everything))
        return error_set(error, ERROR_FAILED, "%s", failure.text);

    BranchRule *rule = policy_add_rule(policy, name);
    rule->everything = everything;
    return decode_globs(object, "labels", &rule->labels, error) &&
           decode_globs(object, "skip_labels", &rule->skip_labels, error) &&
           decode_globs(object, "skip_authors", &rule->skip_authors, error) &&
           decode_globs(object, "skip_paths", &rule->skip_paths, error) &&
           decode_globs(object, "milestones", &rule->milestones, error) &&
           decode_globs(object, "paths", &rule->paths, error);
}

/* A policy from a database of an older format lacks these keys, and keeps their defaults. */
static bool decode_optional_keys(Policy *policy, json_t *root, GError **error)
{
    json_error_t failure;
    int regression = policy->infer_regression, forward = (int)policy->forward;
    int mirror = false, comment = false, issue = false, status = false, review = false;

    if (json_unpack_ex(root, &failure, 0, "{s?b, s?i, s?b, s?{s:b, s:b, s:b, s?b}}",
                       "infer_regression", &regression, "forward", &forward, "mirror", &mirror,
                       "publish", "comment", &comment, "issue", &issue, "status", &status, "review",
                       &review))
        return error_set(error, ERROR_FAILED, "%s", failure.text);
    if (forward < FORWARD_AUTO || forward > FORWARD_NEVER)
        return error_set(error, ERROR_FAILED, "forward is out of range");
    policy->infer_regression = regression;
    policy->forward = (ForwardMode)forward;
    policy->mirror = mirror;
    policy->publish.comment = comment;
    policy->publish.issue = issue;
    policy->publish.status = status;
    policy->publish.review = review;
    return true;
}

static bool decode_policy(Policy *policy, const char *json, GError **error)
{
    json_error_t failure;
    json_auto_t *root = json_loads(json, 0, &failure);
    json_int_t since, grace, stalled_after, retire_after;
    int conventions, gap, followup, revert;
    json_t *rules;

    if (!root ||
        json_unpack_ex(root, &failure, 0, "{s:I, s:I, s:I, s:I, s:b, s:b, s:b, s:b, s:o}", "since",
                       &since, "grace", &grace, "stalled_after", &stalled_after, "retire_after",
                       &retire_after, "conventions", &conventions, "infer_gap", &gap,
                       "infer_followup", &followup, "infer_revert", &revert, "branches", &rules))
        return error_set(error, ERROR_FAILED, "%s", failure.text);
    if (!json_is_array(rules))
        return error_set(error, ERROR_FAILED, "branches is not a list");

    policy->since = since;
    policy->grace = grace;
    policy->stalled_after = stalled_after;
    policy->retire_after = retire_after;
    policy->conventions = conventions;
    policy->infer_gap = gap;
    policy->infer_followup = followup;
    policy->infer_revert = revert;
    for (size_t i = 0; i < json_array_size(rules); i++)
        if (!decode_rule(policy, json_array_get(rules, i), error))
            return false;
    return decode_optional_keys(policy, root, error);
}

Policy *policy_from_json(const char *json, GError **error)
{
    g_autoptr(Policy) policy = policy_new();

    if (!decode_policy(policy, json, error)) {
        error_wrap(error, "the stored policy is damaged");
        return NULL;
    }
    return g_steal_pointer(&policy);
}
