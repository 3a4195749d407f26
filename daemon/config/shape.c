#include "config/shape.h"

#include <string.h>

#include "base/nearest.h"
#include "model/settings.h"

static bool is_list(const Key *key)
{
    return key->type == KEY_TEXTS || key->type == KEY_WORDS || key->type == KEY_REPOS ||
           key->type == KEY_BRANCHES;
}

/* The section that its value, or each item, is. NULL for a single value. */
static const char *section_of(const Key *key)
{
    return key->type == KEY_SECTION || key->type == KEY_REPOS || key->type == KEY_BRANCHES
               ? key->name
               : NULL;
}

/* With no section, the first that has such a key. */
static const Key *find_key(const char *section, const char *name)
{
    for (const Key *key = KEYS; key->name; key++)
        if (key->type != KEY_WORD && strcmp(key->name, name) == 0 &&
            (!section || key_is_under(key, section)))
            return key;
    return NULL;
}

static bool fail_unknown(ConfigNode at, const char *section, GError **error)
{
    const char *name = node_text(at);
    const Key *elsewhere = find_key(NULL, name);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);

    if (elsewhere && !*elsewhere->under)
        return node_fail(at, error, "unknown key '%s': it belongs at the top level", name);
    if (elsewhere)
        return node_fail(at, error, "unknown key '%s': it belongs under %s", name,
                         elsewhere->under);
    for (const Key *key = KEYS; key->name; key++)
        if (key_is_under(key, section))
            g_ptr_array_add(names, (void *)key->name);

    const char *nearest = nearest_name(name, (const char *const *)names->pdata, names->len);
    if (nearest)
        return node_fail(at, error, "unknown key '%s': did you mean '%s'?", name, nearest);
    g_autofree char *known = g_strjoinv(", ", (char **)names->pdata);
    return node_fail(at, error, "unknown key '%s': the keys here are %s", name, known);
}

static bool check_type(ConfigNode node, yaml_node_type_t expected, GError **error)
{
    static const char *const TYPES[] = {[YAML_SCALAR_NODE] = "a single value",
                                        [YAML_SEQUENCE_NODE] = "a list",
                                        [YAML_MAPPING_NODE] = "keys with values"};

    return node.yaml->type == expected ||
           node_fail(node, error, "expected %s%s, but found %s", TYPES[expected],
                     expected == YAML_SEQUENCE_NODE ? ", such as [a, b]" : "",
                     TYPES[node.yaml->type]);
}

static bool check_names(ConfigNode mapping, const char *section, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (const yaml_node_pair_t *pair = mapping.yaml->data.mapping.pairs.start;
         pair < mapping.yaml->data.mapping.pairs.top; pair++) {
        ConfigNode at = mapping;
        at.yaml = yaml_document_get_node(mapping.document, pair->key);
        if (!node_text(at))
            return node_fail(at, error, "expected a key, but found brackets or braces");

        const Key *key = find_key(section, node_text(at));
        if (!key)
            return fail_unknown(at, section, error);
        if (!g_hash_table_add(seen, (void *)key))
            return node_fail(at, error, "the key '%s' is given twice", key->name);
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the sections
static bool check_value(ConfigNode node, const char *section, GError **error)
{
    if (!section)
        return check_type(node, YAML_SCALAR_NODE, error) &&
               (*node_text(node) || node_fail(node, error, "the value is empty"));
    if (!check_type(node, YAML_MAPPING_NODE, error) || !check_names(node, section, error))
        return false;

    for (const Key *key = KEYS; key->name; key++) {
        if (!key_is_under(key, section))
            continue;

        const ConfigNode value = node_key(node, key->name);
        if (!value.yaml && key->is_required)
            return node_fail(node, error, "the key '%s' is missing, or blank", key->name);
        if (value.yaml && !(is_list(key) ? check_type(value, YAML_SEQUENCE_NODE, error)
                                         : check_value(value, section_of(key), error)))
            return false;
        for (size_t i = 0; i < node_length(value); i++)
            if (!check_value(node_item(value, i), section_of(key), error))
                return false;
    }
    return true;
}

bool shape_check(ConfigNode root, GError **error)
{
    return !root.yaml || check_value(root, "", error);
}
