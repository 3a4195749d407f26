/* cli/output/data.h: records on standard output, for programs. */
#pragma once
#include "base/record_json.h"
#include "cli/output/format.h"

bool format_is_data(Format format);

/* As a JSON array of objects, or as CSV under a line of names. */
void data_print(Format format, const Records *records);

void json_print(const json_t *document);

void csv_print(const RecordType *type, const GPtrArray *rows);
/* The parts of a CSV line, for one that joins records. The caller owns each result. */
char *csv_from_names(const RecordType *type);
/* A NULL `record` gives empty fields. */
char *csv_from_record(const RecordType *type, const void *record);
