#include "base/escape.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#include "base/text.h"

char *escape_markdown(const char *text)
{
    g_autofree char *printable = text_printable(text);
    GString *out = g_string_new(NULL);

    for (const char *at = printable; *at; at++) {
        /* "#12" opens no heading, and is worth more as GitHub's link. */
        if (strchr("\\`*_[]|~$", *at) || (*at == '#' && !g_ascii_isdigit(at[1])))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
    g_string_replace(out, "&", "&amp;", 0);
    g_string_replace(out, "<", "&lt;", 0);
    g_string_replace(out, ">", "&gt;", 0);
    return g_string_free(out, FALSE);
}

char *escape_markdown_code(const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_autoptr(GString) fence = g_string_new("`");

    while (strstr(printable, fence->str))
        g_string_append_c(fence, '`');

    const char *padding = fence->len > 1 ? " " : "";
    return g_strconcat(fence->str, padding, printable, padding, fence->str, NULL);
}

char *escape_markdown_url(const char *url)
{
    if (!url || !(g_str_has_prefix(url, "https://") || g_str_has_prefix(url, "http://")))
        return NULL;
    return g_uri_escape_string(url, ":/?#=%", FALSE);
}

char *escape_csv(const char *text)
{
    g_autofree char *printable = text_printable(text);
    const char first = printable[strspn(printable, " ")];
    GString *out = g_string_new(printable);

    if (first && strchr("=+-@", first))
        g_string_prepend_c(out, '\'');
    /* In many locales a spreadsheet splits at semicolons, which would start a new formula. */
    if (strpbrk(out->str, "\",;")) {
        g_string_replace(out, "\"", "\"\"", 0);
        g_string_append_c(g_string_prepend_c(out, '"'), '"');
    }
    return g_string_free(out, FALSE);
}

char *escape_shell(const char *word)
{
    static const char PLAIN[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._/+-";

    return *word && !word[strspn(word, PLAIN)] ? g_strdup(word) : g_shell_quote(word);
}
