/* store/records.h: a statement's rows as Records, with a column for each field, in order.
 * For this folder only. Both finish the statement. */
#pragma once
#include "base/record.h"
#include "store/statement.h"

/* The caller owns the result. */
MUST_USE Records *stmt_read_records(Stmt *stmt, const RecordType *type, GError **error);
MUST_USE bool stmt_append_records(Stmt *stmt, Records *rows, GError **error);
