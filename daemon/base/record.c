#include "base/record.h"

#include <math.h>

#include "base/names.h"

enum {
    STRING_BLOCK_SIZE = 4096
};

ValueKind field_kind(const Field *field)
{
    if (field->type == FIELD_TEXT || field->type == FIELD_LIST || field->type == FIELD_ENUM)
        return VALUE_TEXT;
    return field->type == FIELD_REAL ? VALUE_REAL : VALUE_INTEGER;
}

static int64_t get_integer(const Field *field, const void *member)
{
    return field->size == sizeof(int) ? *(const int *)member : *(const int64_t *)member;
}

static void set_integer(const Field *field, void *member, int64_t integer)
{
    if (field->size == sizeof(int))
        *(int *)member = (int)integer;
    else
        *(int64_t *)member = integer;
}

Value field_get(const Field *field, const void *record)
{
    const void *member = (const char *)record + field->offset;

    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_LIST:
        return value_of_text(*(const char *const *)member);
    case FIELD_NUMBER:
        return value_of_integer(get_integer(field, member));
    case FIELD_INTEGER: {
        const int64_t integer = get_integer(field, member);
        return integer < 0 ? (Value){.kind = VALUE_NULL} : value_of_integer(integer);
    }
    case FIELD_ID:
    case FIELD_PR:
    case FIELD_TIME:
        return value_of_id(get_integer(field, member));
    case FIELD_REAL: {
        const double real = *(const double *)member;
        return (Value){isnan(real) ? VALUE_NULL : VALUE_REAL, .real = real};
    }
    case FIELD_FLAG:
        return value_of_integer(*(const bool *)member);
    case FIELD_ENUM: {
        const unsigned index = *(const unsigned *)member;
        return value_of_text(index < field->n_names ? field->names[index] : NULL);
    }
    }
    g_assert_not_reached();
}

void field_set(const Field *field, void *record, Value value)
{
    void *member = (char *)record + field->offset;
    const bool is_null = value.kind == VALUE_NULL;

    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_LIST:
        *(const char **)member = is_null ? NULL : value.text;
        break;
    case FIELD_INTEGER:
        set_integer(field, member, is_null ? -1 : value.integer);
        break;
    case FIELD_NUMBER:
    case FIELD_ID:
    case FIELD_PR:
    case FIELD_TIME:
        set_integer(field, member, is_null ? 0 : value.integer);
        break;
    case FIELD_REAL:
        *(double *)member = is_null ? (double)NAN : value.real;
        break;
    case FIELD_FLAG:
        *(bool *)member = !is_null && value.integer;
        break;
    case FIELD_ENUM:
        *(unsigned *)member = name_index(field->names, field->n_names, is_null ? NULL : value.text);
        break;
    }
}

const Field *record_type_find(const RecordType *type, const char *name)
{
    for (unsigned i = 0; i < type->n_fields; i++)
        if (g_str_equal(type->fields[i].name, name))
            return &type->fields[i];
    return NULL;
}

Records *records_new(const RecordType *type)
{
    Records *records = g_new(Records, 1);

    records->type = type;
    records->items = g_ptr_array_new_with_free_func(g_free);
    records->strings = g_string_chunk_new(STRING_BLOCK_SIZE);
    return records;
}

void records_free(Records *records)
{
    if (!records)
        return;
    g_ptr_array_unref(records->items);
    g_string_chunk_free(records->strings);
    g_free(records);
}

void *records_add(Records *records)
{
    void *record = g_malloc0(records->type->size);

    g_ptr_array_add(records->items, record);
    return record;
}
