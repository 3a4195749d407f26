#include "cli/output/data.h"

#include <stdio.h>

#include "base/array.h"
#include "base/escape.h"

bool format_is_data(Format format)
{
    return format == FORMAT_JSON || format == FORMAT_CSV;
}

static unsigned count_public_fields(const RecordType *type)
{
    return type->n_fields - type->n_private;
}

/* Only printable ASCII is written: no text is lost, and none can steer a terminal. */
static void write_json(const json_t *value, size_t layout)
{
    g_autofree char *dump = json_dumps(value, layout | JSON_ENSURE_ASCII | JSON_SHORT_REALS);
    g_autoptr(GString) text = g_string_new(dump);

    g_string_replace(text, "\x7f", "\\u007F", 0);
    (void)fputs(text->str, stdout);
}

void json_print(const json_t *document)
{
    write_json(document, JSON_INDENT(2));
    putchar('\n');
}

/* A record to a line, and one at a time, since a listing can be long. */
static void print_json_array(const Records *records)
{
    putchar('[');
    for (guint i = 0; i < array_length(records->items); i++) {
        const void *record = array_at(records->items, i);
        json_auto_t *object = json_from_record(records->type, record);
        printf("%s\n  ", i ? "," : "");
        write_json(object, 0);
    }
    puts(records->items->len ? "\n]" : "]");
}

char *csv_from_names(const RecordType *type)
{
    GString *line = g_string_new(NULL);

    for (unsigned i = 0; i < count_public_fields(type); i++)
        g_string_append_printf(line, "%s%s", i ? "," : "", type->fields[i].name);
    return g_string_free(line, FALSE);
}

static char *csv_from_value(const json_t *value)
{
    if (json_is_integer(value))
        return g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    if (json_is_real(value))
        return json_dumps(value, JSON_ENCODE_ANY | JSON_SHORT_REALS);
    if (json_is_boolean(value))
        return g_strdup(json_is_true(value) ? "1" : "0");

    g_autofree char *list = json_array_size(value) ? json_dumps(value, JSON_COMPACT) : NULL;
    return escape_csv(list ? list : json_string_value(value));
}

char *csv_from_record(const RecordType *type, const void *record)
{
    GString *line = g_string_new(NULL);

    for (unsigned i = 0; i < count_public_fields(type); i++) {
        json_auto_t *value = record ? json_from_field(&type->fields[i], record) : NULL;
        g_autofree char *field = csv_from_value(value);
        g_string_append(g_string_append(line, i ? "," : ""), field);
    }
    return g_string_free(line, FALSE);
}

void csv_print(const RecordType *type, const GPtrArray *rows)
{
    g_autofree char *names = csv_from_names(type);

    puts(names);
    FOR_EACH (const void, record, rows) {
        g_autofree char *line = csv_from_record(type, record);
        puts(line);
    }
}

void data_print(Format format, const Records *records)
{
    if (format == FORMAT_JSON)
        print_json_array(records);
    else
        csv_print(records->type, records->items);
}
