#include "base/escape.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

#include "base/text.h"

/* The text of the span of code that starts at `at`, and its end; NULL if none does. */
static char *read_code(const char *at, const char **end)
{
    const size_t fence = strspn(at, "`");

    for (const char *close = at + fence; fence && (close = strchr(close, '`'));
         close += strspn(close, "`")) {
        if (strspn(close, "`") != fence)
            continue;
        *end = close + fence;
        return g_strndup(at + fence, (size_t)(close - at) - fence);
    }
    return NULL;
}

/* Pasted into GitHub, "@someone" would notify them; as code it does not. */
static char *read_mention(const char *text, const char *at, const char **end)
{
    if (*at != '@' || !g_ascii_isalnum(at[1]) || (at > text && g_ascii_isalnum(at[-1])))
        return NULL;
    *end = at + 1 + strspn(at + 1, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/_-@");
    return g_strndup(at, (size_t)(*end - at));
}

static void add_escaped(GString *out, const char *text, const char *at)
{
    /* "#12" opens no heading, and is worth more as GitHub's link. "a_b" is no emphasis. */
    const bool is_inert =
        (*at == '#' && g_ascii_isdigit(at[1])) ||
        (*at == '_' && at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]));

    if (strchr("&<>", *at))
        g_string_append(out, *at == '&' ? "&amp;" : *at == '<' ? "&lt;" : "&gt;");
    else
        g_string_append_printf(out, "%s%c", strchr("\\`*_[]~$#", *at) && !is_inert ? "\\" : "",
                               *at);
}

char *escape_markdown(const char *text)
{
    g_autofree char *printable = text_printable(text);
    GString *out = g_string_new(NULL);

    for (const char *at = printable, *end = NULL; *at;) {
        g_autofree char *code =
            *at == '`' ? read_code(at, &end) : read_mention(printable, at, &end);
        g_autofree char *span = code ? escape_markdown_code(code) : NULL;

        /* Two fences that touched would be read as one. */
        if (span)
            g_string_append_printf(out, "%s%s", g_str_has_suffix(out->str, "`") ? " " : "", span);
        else
            add_escaped(out, printable, at);
        at = span ? end : at + 1;
    }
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
