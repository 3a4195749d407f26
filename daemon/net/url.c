#include "net/url.h"

#include <curl/curl.h>
#include <glib.h>
#include <string.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CURLU, curl_url_cleanup)

static char *part_of(CURLU *url, CURLUPart part, unsigned flags)
{
    char *text = NULL;

    if (curl_url_get(url, part, &text, flags) != CURLUE_OK)
        return NULL;
    char *copy = g_strdup(text);
    curl_free(text);
    return copy;
}

char *url_origin(const char *url)
{
    g_autoptr(CURLU) parsed = curl_url();

    if (curl_url_set(parsed, CURLUPART_URL, url, 0) != CURLUE_OK)
        return NULL;
    g_autofree char *scheme = part_of(parsed, CURLUPART_SCHEME, 0);
    g_autofree char *host = part_of(parsed, CURLUPART_HOST, 0);
    g_autofree char *port = part_of(parsed, CURLUPART_PORT, CURLU_DEFAULT_PORT);
    if (!scheme || !host || !port)
        return NULL;
    g_autofree char *origin = g_strconcat(scheme, "://", host, ":", port, NULL);
    return g_ascii_strdown(origin, -1);
}

bool url_same_origin(const char *one, const char *other)
{
    g_autofree char *first = url_origin(one);
    g_autofree char *second = url_origin(other);

    return first && second && g_str_equal(first, second);
}

char *url_resolve(const char *base, const char *reference)
{
    g_autoptr(CURLU) parsed = curl_url();

    if (curl_url_set(parsed, CURLUPART_URL, base, 0) != CURLUE_OK ||
        curl_url_set(parsed, CURLUPART_URL, reference, 0) != CURLUE_OK)
        return NULL;
    curl_url_set(parsed, CURLUPART_USER, NULL, 0);
    curl_url_set(parsed, CURLUPART_PASSWORD, NULL, 0);
    curl_url_set(parsed, CURLUPART_FRAGMENT, NULL, 0);
    return part_of(parsed, CURLUPART_URL, 0);
}

int url_number(const char *url, const char *name, int fallback)
{
    const char *query = strchr(url, '?');
    g_autoptr(GHashTable) parameters =
        query ? g_uri_parse_params(query + 1, -1, "&", G_URI_PARAMS_PARSE_RELAXED, NULL) : NULL;
    const char *text = parameters ? g_hash_table_lookup(parameters, name) : NULL;
    gint64 number = 0;

    return text && g_ascii_string_to_signed(text, 10, 1, G_MAXINT, &number, NULL) ? (int)number
                                                                                  : fallback;
}

/* The rest stays byte for byte, since a cursor in it is the server's own. */
char *url_with_number(const char *url, const char *name, int value)
{
    g_autofree char *key = g_strconcat(name, "=", NULL);

    for (const char *at = strchr(url, '?'); at; at = strchr(at + 1, '&'))
        if (g_str_has_prefix(at + 1, key))
            return g_strdup_printf("%.*s%s%d%s", (int)(at + 1 - url), url, key, value,
                                   strchrnul(at + 1, '&'));
    return g_strdup_printf("%s%c%s%d", url, strchr(url, '?') ? '&' : '?', key, value);
}
