#include "base/record_json.h"

#include "base/array.h"
#include "base/timestamp.h"

json_t *json_from_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;

    return valid ? json_string(valid) : json_null();
}

json_t *json_from_field(const Field *field, const void *record)
{
    const Value value = field_get(field, record);

    if (field->type == FIELD_LIST) {
        json_t *list = value.text ? json_loads(value.text, 0, NULL) : NULL;
        return list ? list : json_array();
    }
    switch (value.kind) {
    case VALUE_NULL:
        return json_null();
    case VALUE_TEXT:
        return json_from_text(value.text);
    case VALUE_REAL:
        return json_real(value.real);
    case VALUE_INTEGER:
        if (field->type == FIELD_TIME)
            return json_string(timestamp_format(value.integer).text);
        return field->type == FIELD_FLAG ? json_boolean(value.integer)
                                         : json_integer(value.integer);
    }
    g_assert_not_reached();
}

json_t *json_from_record(const RecordType *type, const void *record)
{
    json_t *object = json_object();

    for (unsigned i = 0; i < type->n_fields - type->n_private; i++)
        json_object_set_new(object, type->fields[i].name,
                            json_from_field(&type->fields[i], record));
    return object;
}

json_t *json_from_texts(const GPtrArray *texts)
{
    json_t *array = json_array();

    FOR_EACH (const char, text, texts)
        json_array_append_new(array, json_from_text(text));
    return array;
}

json_t *json_from_rows(const RecordType *type, const GPtrArray *rows)
{
    json_t *array = json_array();

    FOR_EACH (const void, record, rows)
        json_array_append_new(array, json_from_record(type, record));
    return array;
}

json_t *json_from_records(const Records *records)
{
    return json_from_rows(records->type, records->items);
}
