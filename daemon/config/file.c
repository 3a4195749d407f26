#include "config/file.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum {
    MAX_DEPTH = 32 /* libyaml's time grows with the square of the depth */
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(yaml_parser_t, yaml_parser_delete)

/* Reads one byte past the limit and no more, since the path may lead to an endless device. */
static bool read_bounded(const char *path, uint8_t *bytes, size_t *length, GError **error)
{
    FILE *stream = fopen(path, "rbe");

    if (!stream)
        return error_set(error, ERROR_USAGE, "%s", g_strerror(errno));
    *length = fread(bytes, 1, CONFIG_MAX_BYTES + 1, stream);

    const int failure = ferror(stream) ? errno : 0;
    (void)fclose(stream);
    if (failure)
        return error_set(error, ERROR_USAGE, "%s", g_strerror(failure));
    if (*length > CONFIG_MAX_BYTES)
        return error_set(error, ERROR_USAGE, "larger than 1 MiB, the limit for a config file");
    return true;
}

static void start_parser(yaml_parser_t *parser, const uint8_t *bytes, size_t length)
{
    if (!yaml_parser_initialize(parser))
        g_error("out of memory");
    yaml_parser_set_input_string(parser, bytes, length);
}

static bool fail_parser(const yaml_parser_t *parser, const uint8_t *bytes, GError **error)
{
    size_t line = parser->problem_mark.line + 1;

    if (parser->error != YAML_READER_ERROR)
        return error_set(error, ERROR_USAGE,
                         "line %zu: not valid YAML: %s. Indent with spaces, and put quotes around "
                         "a value that starts with * or holds ': '",
                         line, parser->problem);
    /* Of a bad byte, libyaml knows only the offset. */
    for (size_t i = 0; i < parser->problem_offset; i++)
        line += bytes[i] == '\n';
    return error_set(error, ERROR_USAGE, "line %zu: not valid YAML: %s. Save the file as UTF-8",
                     line, parser->problem);
}

/* libyaml's loader would stop at the first document's end, and takes any depth. */
static bool check_outline(const uint8_t *bytes, size_t length, GError **error)
{
    g_auto(yaml_parser_t) parser = {0};
    yaml_event_t event;
    int depth = 0, documents = 0;

    start_parser(&parser, bytes, length);
    while (yaml_parser_parse(&parser, &event)) {
        const yaml_event_type_t type = event.type;
        const size_t line = event.start_mark.line + 1;

        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        documents += type == YAML_DOCUMENT_START_EVENT;
        if (type == YAML_STREAM_END_EVENT)
            return true;
        if (documents > 1)
            return error_set(error, ERROR_USAGE,
                             "line %zu: a second YAML document starts at '---': remove that line",
                             line);
        if (depth > MAX_DEPTH)
            return error_set(error, ERROR_USAGE, "line %zu: the lists are nested too deeply", line);
    }
    return fail_parser(&parser, bytes, error);
}

static ConfigFile *load(const uint8_t *bytes, size_t length, GError **error)
{
    g_autofree ConfigFile *document = g_new(ConfigFile, 1);
    g_auto(yaml_parser_t) parser = {0};

    start_parser(&parser, bytes, length);
    if (check_outline(bytes, length, error) &&
        (yaml_parser_load(&parser, document) || fail_parser(&parser, bytes, error)))
        return g_steal_pointer(&document);
    return NULL;
}

ConfigFile *config_file_read(const char *path, ShapeCheck *check, GError **error)
{
    g_autofree uint8_t *bytes = g_malloc(CONFIG_MAX_BYTES + 1);
    size_t length = 0;

    if (!read_bounded(path, bytes, &length, error))
        return NULL;

    g_autoptr(ConfigFile) document = load(bytes, length, error);
    if (document && check(config_file_root(document), error))
        return g_steal_pointer(&document);
    /* Text pasted from a web page has them, and no editor shows them. */
    if (memmem(bytes, length, "\u00a0", strlen("\u00a0")))
        error_wrap(error, "YAML does not take the file's no-break spaces (U+00A0) for spaces");
    return NULL;
}

void config_file_free(ConfigFile *document)
{
    if (document)
        yaml_document_delete(document);
    g_free(document);
}

static ConfigNode unless_blank(ConfigNode node)
{
    static const char *const BLANKS[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *text = node_text(node);

    if (text && g_strv_contains(BLANKS, text))
        node.yaml = NULL;
    return node;
}

ConfigNode config_file_root(ConfigFile *document)
{
    return unless_blank((ConfigNode){document, yaml_document_get_root_node(document), ""});
}

ConfigNode node_key(ConfigNode mapping, const char *key)
{
    ConfigNode node = {.document = mapping.document};

    g_snprintf(node.path, sizeof node.path, "%s%s%s", mapping.path, *mapping.path ? "." : "", key);
    if (!mapping.yaml || mapping.yaml->type != YAML_MAPPING_NODE)
        return node;
    for (const yaml_node_pair_t *pair = mapping.yaml->data.mapping.pairs.start;
         pair < mapping.yaml->data.mapping.pairs.top && !node.yaml; pair++) {
        const ConfigNode name = {.yaml = yaml_document_get_node(node.document, pair->key)};
        if (g_strcmp0(node_text(name), key) == 0)
            node.yaml = yaml_document_get_node(node.document, pair->value);
    }
    return unless_blank(node);
}

size_t node_length(ConfigNode list)
{
    if (!list.yaml || list.yaml->type != YAML_SEQUENCE_NODE)
        return 0;
    return (size_t)(list.yaml->data.sequence.items.top - list.yaml->data.sequence.items.start);
}

ConfigNode node_item(ConfigNode list, size_t index)
{
    ConfigNode node = {.document = list.document};

    node.yaml = yaml_document_get_node(list.document, list.yaml->data.sequence.items.start[index]);
    g_snprintf(node.path, sizeof node.path, "%s[%zu]", list.path, index);
    return node;
}

const char *node_text(ConfigNode node)
{
    const bool is_text = node.yaml && node.yaml->type == YAML_SCALAR_NODE;

    return is_text ? (const char *)node.yaml->data.scalar.value : NULL;
}

bool node_wrap(ConfigNode node, GError **error)
{
    if (*node.path)
        error_wrap(error, "%s", node.path);
    return error_wrap(error, "line %zu", node.yaml->start_mark.line + 1);
}

bool node_fail(ConfigNode node, GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    error_set(error, ERROR_USAGE, "%s", message);
    return node_wrap(node, error);
}
