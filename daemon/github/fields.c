#include "github/fields.h"

#include <string.h>

#define SHA1_DIGITS 40
#define SHA256_DIGITS 64

const char *field_text(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

char *field_copy(const json_t *object, const char *key, const char *fallback)
{
    const char *text = field_text(object, key);

    return g_strdup(text ? text : fallback);
}

const char *field_hash(const json_t *object, const char *key)
{
    const char *text = field_text(object, key);
    const size_t digits = text ? strspn(text, "0123456789abcdef") : 0;

    return (digits == SHA1_DIGITS || digits == SHA256_DIGITS) && !text[digits] ? text : NULL;
}

/* Git allows a date at or before the epoch, which must not read as "none". */
Timestamp field_time(const json_t *object, const char *key)
{
    const char *text = field_text(object, key);
    Timestamp moment = 0;

    return text && timestamp_parse(text, &moment, NULL) ? MAX(moment, 1) : 0;
}

char *field_login(const json_t *object, const char *key)
{
    return field_copy(json_object_get(object, key), "login", NULL);
}

void *field_lacking(GError **error, const char *subject, const char *field)
{
    error_set(error, ERROR_FAILED, "%s has no valid '%s'", subject, field);
    return NULL;
}

GStrv field_collect(const json_t *array, const char *(*read)(const json_t *, const char *),
                    const char *key)
{
    GStrv texts = g_new0(char *, json_array_size(array) + 1);
    size_t count = 0;

    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = read(json_array_get(array, i), key);
        if (text)
            texts[count++] = g_strdup(text);
    }
    return texts;
}
