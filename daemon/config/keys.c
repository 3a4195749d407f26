#include "config/keys.h"

#include <string.h>

#include "base/nearest.h"

typedef struct Key Key;
struct Key {
    const char *name; /* NULL ends a section */
    bool is_list;
    bool is_required;
    const Key *section; /* the keys of its value, or of each item. NULL: a single value */
};

static const Key BRANCH[] = {
    {.name = "name", .is_required = true},
    {.name = "labels", .is_list = true},
    {.name = "skip_labels", .is_list = true},
    {.name = "skip_authors", .is_list = true},
    {.name = "skip_paths", .is_list = true},
    {.name = "milestones", .is_list = true},
    {.name = "paths", .is_list = true},
    {.name = "everything"},
    {0},
};

static const Key REPO[] = {
    {.name = "name", .is_required = true},
    {.name = "since"},
    {.name = "infer", .is_list = true},
    {.name = "conventions"},
    {.name = "forward"},
    {.name = "mirror"},
    {.name = "publish", .is_list = true},
    {.name = "branches", .is_list = true, .section = BRANCH},
    {0},
};

static const Key APP[] = {
    {.name = "id", .is_required = true},
    {.name = "private_key_file"},
    {0},
};

static const Key GITHUB[] = {
    {.name = "api_url"},
    {.name = "api_version"},
    {.name = "token_file"},
    {.name = "ca_file"},
    {.name = "concurrency"},
    {.name = "timeout"},
    {.name = "app", .section = APP},
    {0},
};

static const Key TOP[] = {
    {.name = "database"},
    {.name = "poll_interval"},
    {.name = "reconcile_interval"},
    {.name = "polls_per_minute"},
    {.name = "grace"},
    {.name = "stalled_after"},
    {.name = "retire_after"},
    {.name = "report_file"},
    {.name = "metrics_file"},
    {.name = "github", .section = GITHUB},
    {.name = "repos", .is_list = true, .section = REPO},
    {0},
};

static const Key *find_key(const Key *section, const char *name)
{
    for (const Key *key = section; key->name; key++)
        if (strcmp(key->name, name) == 0)
            return key;
    return NULL;
}

/* The key of the section that has `name`, searched below `section`; NULL if there is none. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the sections
static const Key *find_parent(const Key *section, const char *name)
{
    const Key *parent = NULL;

    for (const Key *key = section; key->name && !parent; key++)
        if (key->section)
            parent = find_key(key->section, name) ? key : find_parent(key->section, name);
    return parent;
}

static bool fail_unknown(ConfigNode at, const Key *section, GError **error)
{
    const char *name = node_text(at);
    const Key *parent = find_parent(TOP, name);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);

    if (find_key(TOP, name))
        return node_fail(at, error, "unknown key '%s': it belongs at the top level", name);
    if (parent)
        return node_fail(at, error, "unknown key '%s': it belongs under %s", name, parent->name);
    for (const Key *key = section; key->name; key++)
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

static bool check_names(ConfigNode mapping, const Key *section, GError **error)
{
    guint32 seen = 0; /* a bit for each key of the section */

    for (const yaml_node_pair_t *pair = mapping.yaml->data.mapping.pairs.start;
         pair < mapping.yaml->data.mapping.pairs.top; pair++) {
        ConfigNode at = mapping;
        at.yaml = yaml_document_get_node(mapping.document, pair->key);
        if (!node_text(at))
            return node_fail(at, error, "expected a key, but found brackets or braces");

        const Key *key = find_key(section, node_text(at));
        if (!key)
            return fail_unknown(at, section, error);
        if (seen & 1U << (key - section))
            return node_fail(at, error, "the key '%s' is given twice", key->name);
        seen |= 1U << (key - section);
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the sections
static bool check_value(ConfigNode node, const Key *section, GError **error)
{
    if (!section)
        return check_type(node, YAML_SCALAR_NODE, error) &&
               (*node_text(node) || node_fail(node, error, "the value is empty"));
    if (!check_type(node, YAML_MAPPING_NODE, error) || !check_names(node, section, error))
        return false;

    for (const Key *key = section; key->name; key++) {
        const ConfigNode value = node_key(node, key->name);

        if (!value.yaml && key->is_required)
            return node_fail(node, error, "the key '%s' is missing, or blank", key->name);
        if (value.yaml && !(key->is_list ? check_type(value, YAML_SEQUENCE_NODE, error)
                                         : check_value(value, key->section, error)))
            return false;
        for (size_t i = 0; i < node_length(value); i++)
            if (!check_value(node_item(value, i), key->section, error))
                return false;
    }
    return true;
}

bool keys_check(ConfigNode root, GError **error)
{
    return !root.yaml || check_value(root, TOP, error);
}
