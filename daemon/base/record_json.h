/* base/record_json.h: records as JSON values. The caller owns each result. */
#pragma once
#include <jansson.h>

#include "base/record.h"

/* A flag for json_dumps(): 0.1 is written as such, and not as 0.10000000000000001. */
#define JSON_SHORT_REALS JSON_REAL_PRECISION(12)

json_t *json_from_field(const Field *field, const void *record);
json_t *json_from_text(const char *text);
json_t *json_from_record(const RecordType *type, const void *record);
json_t *json_from_texts(const GPtrArray *texts);
json_t *json_from_rows(const RecordType *type, const GPtrArray *rows);
json_t *json_from_records(const Records *records);
