#include "config/config_fault.h"

#include <string.h>

#include "base/array.h"
#include "base/nearest.h"
#include "text/pattern.h"

/* One level of the library's backtrace. */
typedef struct {
    char *key;     /* NULL in a list, and in a mapping between two keys */
    guint64 entry; /* in a list, counted from 1 */
    guint64 line;
} Step;

struct ConfigFault {
    char *complaint;  /* the library's first message */
    GPtrArray *steps; /* of Step, the outermost first */
};

/* Where in the file, and in the schema, the library stopped. */
typedef struct {
    GString *path; /* repos[0].branches */
    const cyaml_schema_value_t *value;
} Place;

static void free_step(void *data)
{
    Step *step = data;

    g_free(step->key);
    g_free(step);
}

ConfigFault *config_fault_new(void)
{
    ConfigFault *fault = g_new0(ConfigFault, 1);

    fault->steps = g_ptr_array_new_with_free_func(free_step);
    return fault;
}

void config_fault_free(ConfigFault *fault)
{
    if (!fault)
        return;
    g_free(fault->complaint);
    g_ptr_array_unref(fault->steps);
    g_free(fault);
}

static guint64 number_in(Span digits)
{
    return digits.start ? g_ascii_strtoull(digits.start, NULL, 10) : 0;
}

void config_fault_listen(cyaml_log_t level G_GNUC_UNUSED, void *context, const char *format,
                         va_list arguments)
{
    static FixedPattern backtrace = {
        .source = "^  in (?:mapping field '(\\w+)'|sequence entry '(\\d+)'|mapping) "
                  "\\(line: (\\d+)"};
    ConfigFault *fault = context;
    g_autofree char *message = g_strchomp(g_strdup_vprintf(format, arguments));
    PatternMatch match;

    if (pattern_in(&backtrace, span_of(message), &match)) {
        Step *step = g_new(Step, 1);
        *step = (Step){span_dup(match.groups[1]), number_in(match.groups[2]),
                       number_in(match.groups[3])};
        g_ptr_array_insert(fault->steps, 0, step);
    } else if (!fault->complaint && !g_str_has_suffix(message, "Backtrace:")) {
        fault->complaint = g_steal_pointer(&message);
    }
}

/* What follows `lead` in the complaint, or NULL if the complaint is another. */
static const char *complaint_after(const ConfigFault *fault, const char *lead)
{
    const char *found = fault->complaint ? strstr(fault->complaint, lead) : NULL;

    return found ? found + strlen(lead) : NULL;
}

static const cyaml_schema_value_t *value_of_key(const cyaml_schema_value_t *mapping,
                                                const char *key)
{
    for (const cyaml_schema_field_t *field = mapping->mapping.fields; field->key; field++)
        if (g_strcmp0(field->key, key) == 0)
            return &field->value;
    return NULL;
}

static void enter_key(Place *place, const char *key)
{
    const cyaml_schema_value_t *value = value_of_key(place->value, key);

    if (!value)
        return;
    g_string_append_printf(place->path, "%s%s", place->path->len ? "." : "", key);
    place->value = value;
}

static void follow_steps(Place *place, const ConfigFault *fault, guint count)
{
    for (guint i = 0; i < count; i++) {
        const Step *step = fault->steps->pdata[i];
        if (place->value->type == CYAML_MAPPING) {
            enter_key(place, step->key);
        } else if (place->value->type == CYAML_SEQUENCE && step->entry > 0) {
            g_string_append_printf(place->path, "[%" G_GUINT64_FORMAT "]", step->entry - 1);
            place->value = place->value->sequence.entry;
        }
    }
}

/* The section that has `key`, searched from `value`, which is called `name`. */
// NOLINTNEXTLINE(misc-no-recursion): as deep as the schema
static const char *section_with_key(const cyaml_schema_value_t *value, const char *name,
                                    const char *key)
{
    if (value->type == CYAML_SEQUENCE)
        value = value->sequence.entry;
    if (value->type != CYAML_MAPPING)
        return NULL;

    const char *found = value_of_key(value, key) ? name : NULL;
    for (const cyaml_schema_field_t *field = value->mapping.fields; field->key && !found; field++)
        found = section_with_key(&field->value, field->key, key);
    return found;
}

static char *describe_unknown_key(const char *key, const cyaml_schema_value_t *mapping,
                                  const cyaml_schema_value_t *schema)
{
    const char *section = section_with_key(schema, "", key);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();

    if (section)
        return g_strdup_printf("unknown key '%s': it belongs %s%s", key,
                               *section ? "under " : "at the top level", section);
    for (const cyaml_schema_field_t *field = mapping->mapping.fields; field->key; field++)
        g_ptr_array_add(keys, (void *)field->key);

    const char *nearest = nearest_name(key, (const char *const *)keys->pdata, keys->len);
    if (nearest)
        return g_strdup_printf("unknown key '%s': did you mean '%s'?", key, nearest);
    g_ptr_array_add(keys, NULL);
    g_autofree char *known = g_strjoinv(", ", (char **)keys->pdata);
    return g_strdup_printf("unknown key '%s': the keys here are %s", key, known);
}

static char *describe_unknown_flag(const char *flag, const cyaml_schema_value_t *value)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "'%s' is not one of", flag);
    for (uint32_t i = 0; value->type == CYAML_FLAGS && i < value->enumeration.count; i++)
        g_string_append_printf(text, "%s %s", i ? "," : "", value->enumeration.strings[i].str);
    return g_string_free(text, FALSE);
}

static char *describe_wrong_type(const char *types)
{
    const char *expected = g_str_has_prefix(types, "MAPPING")  ? "keys with values"
                           : g_str_has_prefix(types, "STRING") ? "a single value"
                                                               : "a list, such as [a, b]";
    const char *found = strstr(types, "MAPPING_START")    ? "keys with values"
                        : strstr(types, "SEQUENCE_START") ? "a list"
                                                          : "a single value";

    return g_strdup_printf("expected %s, but found %s", expected, found);
}

static char *describe(const ConfigFault *fault, cyaml_err_t status, const Place *place,
                      const cyaml_schema_value_t *schema)
{
    const char *rest;

    if ((rest = complaint_after(fault, "Unexpected key: ")) && place->value->type == CYAML_MAPPING)
        return describe_unknown_key(rest, place->value, schema);
    if ((rest = complaint_after(fault, "field already seen: ")))
        return g_strdup_printf("the key '%s' is given twice", rest);
    if ((rest = complaint_after(fault, "required mapping field: ")))
        return g_strdup_printf("the key '%s' is missing", rest);
    if ((rest = complaint_after(fault, "Unknown flag: ")))
        return describe_unknown_flag(rest, place->value);
    if ((rest = complaint_after(fault, "Expecting ")))
        return describe_wrong_type(rest);
    if ((rest = complaint_after(fault, "libyaml: ")))
        return g_strdup_printf("not valid YAML: %s. Indent with spaces, and put quotes around a "
                               "value that starts with * or holds ': '",
                               rest);
    if (status == CYAML_ERR_INVALID_ALIAS)
        return g_strdup("a value that starts with * needs quotes around it");
    if (status == CYAML_ERR_INTERNAL_ERROR)
        return g_strdup("expected a key, but found brackets or braces");
    if (status == CYAML_ERR_STRING_LENGTH_MIN)
        return g_strdup("the value is empty");
    if (complaint_after(fault, "documents after first"))
        return g_strdup("a second YAML document starts at '---': remove that line");
    return g_strdup(status == CYAML_OK ? fault->complaint : cyaml_strerror(status));
}

/* For these faults the innermost step is the last key that was read well, not the bad one. */
static bool is_between_keys(const ConfigFault *fault, cyaml_err_t status)
{
    return status == CYAML_ERR_INVALID_KEY || status == CYAML_ERR_MAPPING_FIELD_MISSING ||
           status == CYAML_ERR_INTERNAL_ERROR || complaint_after(fault, "field already seen: ");
}

bool config_fault_check(const ConfigFault *fault, cyaml_err_t status,
                        const cyaml_schema_value_t *schema, GError **error)
{
    if (status == CYAML_OK && !fault->complaint)
        return true;

    const bool between_keys = is_between_keys(fault, status);
    const guint depth = fault->steps->len;
    const Step *innermost = array_at(fault->steps, depth - 1);
    g_autoptr(GString) path = g_string_new(NULL);
    Place place = {path, schema};

    follow_steps(&place, fault, innermost && between_keys ? depth - 1 : depth);
    g_autofree char *description = describe(fault, status, &place, schema);
    error_set(error, ERROR_USAGE, "%s", description);
    if (path->len)
        error_wrap(error, "%s", path->str);
    /* The library knows only the line of the last value that it read. */
    if (innermost)
        error_wrap(error, "line %" G_GUINT64_FORMAT "%s", innermost->line,
                   between_keys || status == CYAML_ERR_LIBYAML_PARSER ? " or later" : "");
    return false;
}
