#include "base/record.h"

enum {
    STRING_BLOCK_SIZE = 4096
};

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
