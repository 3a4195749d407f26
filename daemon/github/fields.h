/* github/fields.h: the fields of GitHub's objects. NULL, a JSON null and a value of the wrong type
 * all count as "none". The caller owns each result that is not const. */
#pragma once
#include <jansson.h>

#include "base/timestamp.h"

const char *field_text(const json_t *object, const char *key);
char *field_copy(const json_t *object, const char *key, const char *fallback);
/* NULL unless it is a whole hash, in lowercase. */
const char *field_hash(const json_t *object, const char *key);
Timestamp field_time(const json_t *object, const char *key);
/* Of the account under `key`. */
char *field_login(const json_t *object, const char *key);
/* What `read` finds under `key` in each element of `array`. */
GStrv field_collect(const json_t *array, const char *(*read)(const json_t *, const char *),
                    const char *key);

/* Sets `error`, and returns NULL. */
void *field_lacking(GError **error, const char *subject, const char *field);
