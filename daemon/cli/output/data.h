/* cli/output/data.h: records on standard output, for programs. */
#pragma once
#include <jansson.h>

#include "base/record.h"
#include "cli/output/format.h"

bool format_is_data(Format format);

/* As a JSON array of objects, or as CSV under a line of names. */
void data_print(Format format, const Records *records);

/* The caller owns each result. */
json_t *json_from_text(const char *text);
json_t *json_from_record(const RecordType *type, const void *record);
json_t *json_from_texts(const GPtrArray *texts);
json_t *json_from_rows(const RecordType *type, const GPtrArray *rows);
json_t *json_from_records(const Records *records);
void json_print(const json_t *document);

void csv_print(const RecordType *type, const GPtrArray *rows);
/* The parts of a CSV line, for one that joins records. The caller owns each result. */
char *csv_from_names(const RecordType *type);
/* A NULL `record` gives empty fields. */
char *csv_from_record(const RecordType *type, const void *record);
