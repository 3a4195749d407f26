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
    const void *member = (const char *)record + field->offset;

    switch (field->type) {
    case FIELD_TEXT:
        return json_from_text(*(const char *const *)member);
    case FIELD_LIST: {
        const char *text = *(const char *const *)member;
        json_t *list = text ? json_loads(text, 0, NULL) : NULL;
        return list ? list : json_array();
    }
    case FIELD_INTEGER: {
        const int64_t value = *(const int64_t *)member;
        return value < 0 ? json_null() : json_integer(value);
    }
    case FIELD_REAL: {
        const double value = *(const double *)member;
        return value < 0 ? json_null() : json_real(value);
    }
    case FIELD_PR: {
        const int number = *(const int *)member;
        return number ? json_integer(number) : json_null();
    }
    case FIELD_TIME: {
        const Timestamp moment = *(const Timestamp *)member;
        return moment ? json_string(timestamp_format(moment).text) : json_null();
    }
    case FIELD_FLAG:
        return json_boolean(*(const bool *)member);
    case FIELD_ENUM: {
        const unsigned index = *(const unsigned *)member;
        return json_from_text(index < field->n_names ? field->names[index] : NULL);
    }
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
