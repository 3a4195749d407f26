#include "store/records.h"

#include "base/names.h"
#include "base/timestamp.h"

static void read_field(Stmt *stmt, int column, const Field *field, void *member, Records *rows)
{
    const bool is_null = sqlite3_column_type(stmt_handle(stmt), column) == SQLITE_NULL;

    switch (field->type) {
    case FIELD_TEXT:
    case FIELD_LIST:
        *(const char **)member =
            is_null ? NULL : g_string_chunk_insert(rows->strings, stmt_text(stmt, column));
        break;
    case FIELD_INTEGER:
        *(int64_t *)member = is_null ? -1 : stmt_int64(stmt, column);
        break;
    case FIELD_REAL:
        *(double *)member = is_null ? -1 : stmt_real(stmt, column);
        break;
    case FIELD_PR:
        *(int *)member = stmt_int(stmt, column);
        break;
    case FIELD_TIME:
        *(Timestamp *)member = stmt_int64(stmt, column);
        break;
    case FIELD_FLAG:
        *(bool *)member = stmt_int(stmt, column) != 0;
        break;
    case FIELD_ENUM:
        *(unsigned *)member = name_index(field->names, field->n_names, stmt_text(stmt, column));
        break;
    }
}

bool stmt_append_records(Stmt *stmt, Records *rows, GError **error)
{
    const RecordType *type = rows->type;

    while (stmt_next(stmt)) {
        char *record = records_add(rows);

        g_assert(sqlite3_column_count(stmt_handle(stmt)) == (int)type->n_fields);
        for (unsigned i = 0; i < type->n_fields; i++)
            read_field(stmt, (int)i, &type->fields[i], record + type->fields[i].offset, rows);
    }
    return stmt_finish(stmt, error);
}

Records *stmt_read_records(Stmt *stmt, const RecordType *type, GError **error)
{
    g_autoptr(Records) rows = records_new(type);

    return stmt_append_records(stmt, rows, error) ? g_steal_pointer(&rows) : NULL;
}
