#include "cli/output/width.h"

#include <string.h>

static size_t character_width(const char *at)
{
    if (g_ascii_isprint(*at))
        return 1;

    const gunichar c = g_utf8_get_char(at);
    if (g_unichar_iszerowidth(c))
        return 0;
    return g_unichar_iswide(c) ? 2 : 1;
}

size_t text_width(const char *text)
{
    size_t width = 0;

    for (const char *at = text; *at; at = g_utf8_next_char(at))
        width += character_width(at);
    return width;
}

/* Where the longest start of `text` that fits in `width` ends. */
static const char *end_of_fit(const char *text, size_t width)
{
    const char *at = text;

    for (; *at && character_width(at) <= width; at = g_utf8_next_char(at))
        width -= character_width(at);
    return at;
}

char *text_cut(const char *text, size_t width)
{
    if (!*end_of_fit(text, width))
        return g_strdup(text);
    return g_strdup_printf("%.*s…", (int)(end_of_fit(text, MAX(width, 1) - 1) - text), text);
}

static const char *end_of_line(const char *text, size_t width)
{
    const char *end = end_of_fit(text, width);

    if (!*end)
        return end;

    const char *space = memrchr(text, ' ', (size_t)(end - text) + 1);
    if (space && space > text)
        return space;
    return end > text ? end : g_utf8_next_char(text);
}

GPtrArray *text_wrap(const char *text, size_t width)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    do {
        const char *end = end_of_line(text, width);
        g_ptr_array_add(lines, g_strndup(text, (size_t)(end - text)));
        text = end + strspn(end, " ");
    } while (*text);
    return lines;
}
