#include "model/policy.h"

#include <jansson.h>

#include "base/array.h"

static const char *stored_name(const Key *key)
{
    return key->stored_as ? key->stored_as : key->name;
}

/* The words of one list are stored as an object of switches. */
static bool is_stored_nested(const Key *key)
{
    return key->type == KEY_WORD && !key->stored_as;
}

static json_t *encode_member(const Key *key, const void *owner)
{
    const void *member = key_member(key, (void *)owner);

    if (key->member.type == MEMBER_BOOL)
        return json_boolean(key_number(key, owner));
    if (key->member.type == MEMBER_TEXT)
        return json_string(*(char *const *)member);
    if (key->member.type != MEMBER_TEXTS)
        return json_integer(key_number(key, owner));

    json_t *array = json_array();
    for (char *const *text = *(const GStrv *)member; text && *text; text++)
        json_array_append_new(array, json_string(*text));
    return array;
}

static json_t *encode(KeyOwner kind, const void *owner)
{
    json_t *object = json_object();

    for (const Key *key = KEYS; key->name; key++) {
        if (key->member.owner != kind)
            continue;
        if (is_stored_nested(key) && !json_object_get(object, key->under))
            json_object_set_new(object, key->under, json_object());
        json_object_set_new(is_stored_nested(key) ? json_object_get(object, key->under) : object,
                            stored_name(key), encode_member(key, owner));
    }
    return object;
}

char *policy_to_json(const Policy *policy)
{
    json_auto_t *root = encode(OWNER_POLICY, policy);
    json_t *rules = json_array();

    FOR_EACH (const BranchRule, rule, policy->rules)
        json_array_append_new(rules, encode(OWNER_RULE, rule));
    json_object_set_new(root, "branches", rules);
    return json_dumps(root, JSON_COMPACT | JSON_SORT_KEYS);
}

static bool decode_texts(const json_t *array, GStrv *out)
{
    const size_t count = json_array_size(array);

    *out = count ? g_new0(char *, count + 1) : NULL;
    for (size_t i = 0; i < count; i++) {
        (*out)[i] = g_strdup(json_string_value(json_array_get(array, i)));
        if (!(*out)[i])
            return false;
    }
    return json_is_array(array);
}

/* Returns false for a value that the member cannot have. */
static bool decode_member(const Key *key, const json_t *value, void *owner)
{
    const json_int_t number = json_integer_value(value);
    void *member = key_member(key, owner);

    switch (key->member.type) {
    case MEMBER_BOOL:
        key_set_number(key, owner, json_is_true(value));
        return json_is_boolean(value);
    case MEMBER_INT:
    case MEMBER_INT64:
        key_set_number(key, owner, number);
        return json_is_integer(value);
    case MEMBER_FORWARD:
        key_set_number(key, owner, number);
        return json_is_integer(value) && number >= FORWARD_AUTO && number <= FORWARD_NEVER;
    case MEMBER_TEXT:
        g_free(*(char **)member);
        *(char **)member = g_strdup(json_string_value(value));
        return json_is_string(value);
    case MEMBER_TEXTS:
        return decode_texts(value, member);
    }
    return false;
}

/* A policy from a database of an older format lacks the later keys, and keeps their defaults. */
static bool decode(KeyOwner kind, const json_t *object, void *owner, GError **error)
{
    for (const Key *key = KEYS; key->name; key++) {
        const json_t *value = json_object_get(
            is_stored_nested(key) ? json_object_get(object, key->under) : object, stored_name(key));

        if (key->member.owner == kind &&
            (value ? !decode_member(key, value, owner) : key->is_required))
            return error_set(error, ERROR_FAILED, "%s has no valid value", stored_name(key));
    }
    return true;
}

static bool decode_policy(Policy *policy, const char *json, GError **error)
{
    json_error_t failure;
    json_auto_t *root = json_loads(json, 0, &failure);
    const json_t *rules = json_object_get(root, "branches");

    if (!root)
        return error_set(error, ERROR_FAILED, "%s", failure.text);
    if (!json_is_array(rules))
        return error_set(error, ERROR_FAILED, "branches is not a list");
    for (size_t i = 0; i < json_array_size(rules); i++)
        if (!decode(OWNER_RULE, json_array_get(rules, i), policy_add_rule(policy, NULL), error))
            return false;
    return decode(OWNER_POLICY, root, policy, error);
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
