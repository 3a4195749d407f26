#include "base/text.h"

#include <stdbool.h>
#include <string.h>

static bool reorders_text(gunichar c)
{
    return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static bool is_unsafe(gunichar c)
{
    const GUnicodeType type = g_unichar_type(c);

    return type == G_UNICODE_CONTROL || type == G_UNICODE_LINE_SEPARATOR ||
           type == G_UNICODE_PARAGRAPH_SEPARATOR || reorders_text(c);
}

char *text_printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    GString *out = g_string_sized_new(strlen(valid));

    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        g_string_append_unichar(out, is_unsafe(c) ? ' ' : c);
    }
    return g_string_free(out, FALSE);
}

char *text_first_line(const char *text, size_t max_characters)
{
    g_autofree char *line = g_utf8_make_valid(text, (gssize)strcspn(text, "\r\n"));

    if ((size_t)g_utf8_strlen(line, -1) <= max_characters)
        return g_steal_pointer(&line);
    *g_utf8_offset_to_pointer(line, (glong)MAX(max_characters, 1) - 1) = '\0';
    return g_strconcat(line, "…", NULL);
}

const char *text_plural(int64_t count, const char *one, const char *many)
{
    return count == 1 ? one : many;
}
