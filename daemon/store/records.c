#include "store/records.h"

bool stmt_append_records(Stmt *stmt, Records *rows, GError **error)
{
    const RecordType *type = rows->type;

    while (stmt_next(stmt)) {
        char *record = records_add(rows);

        g_assert(sqlite3_column_count(stmt_handle(stmt)) == (int)type->n_fields);
        for (unsigned i = 0; i < type->n_fields; i++) {
            Value value = stmt_value(stmt, (int)i, field_kind(&type->fields[i]));

            if (value.kind == VALUE_TEXT)
                value.text = g_string_chunk_insert(rows->strings, value.text);
            field_set(&type->fields[i], record, value);
        }
    }
    return stmt_finish(stmt, error);
}

Records *stmt_read_records(Stmt *stmt, const RecordType *type, GError **error)
{
    g_autoptr(Records) rows = records_new(type);

    return stmt_append_records(stmt, rows, error) ? g_steal_pointer(&rows) : NULL;
}
