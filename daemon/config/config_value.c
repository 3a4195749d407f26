#include "config/config_value.h"

#include <arpa/inet.h>
#include <string.h>

#include "text/pattern.h"

bool config_value_switch(const char *key, const char *text, bool *out, GError **error)
{
    static FixedPattern word = {.source = "(?i)^(?:(true|yes|on)|false|no|off)\\z"};
    PatternMatch match;

    if (!text)
        return true;
    if (!pattern_in(&word, span_of(text), &match))
        return error_set(error, ERROR_USAGE, "%s: '%s' is neither true nor false", key, text);
    *out = match.groups[1].start != NULL;
    return true;
}

bool config_value_count(const char *key, const char *text, int most, int *out, GError **error)
{
    gint64 count;

    if (!text)
        return true;
    if (!g_ascii_string_to_signed(text, 10, 1, most, &count, NULL))
        return error_set(error, ERROR_USAGE, "%s: '%s' is not a whole number from 1 to %d", key,
                         text, most);
    *out = (int)count;
    return true;
}

bool config_value_duration(const char *key, const char *text, Duration least, Duration *out,
                           GError **error)
{
    if (!text)
        return true;
    if (!duration_parse(text, out, error))
        return error_wrap(error, "%s", key);
    if (*out < least)
        return error_set(error, ERROR_USAGE, "%s: '%s' is too short: the least is %s", key, text,
                         duration_format(least).text);
    return true;
}

bool config_value_date(const char *key, const char *text, Timestamp *out, GError **error)
{
    if (!text)
        return true;
    if (!timestamp_parse(text, out, error))
        return error_wrap(error, "%s", key);
    /* The epoch itself would read as "no date". Git knows nothing older. */
    *out = MAX(*out, 1);
    return true;
}

static bool is_loopback(const char *host)
{
    struct in_addr v4;
    struct in6_addr v6;

    if (inet_pton(AF_INET, host, &v4) == 1)
        return ntohl(v4.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    if (inet_pton(AF_INET6, host, &v6) == 1)
        return IN6_IS_ADDR_LOOPBACK(&v6);
    return g_ascii_strcasecmp(host, "localhost") == 0;
}

/* NULL if there is none. It never quotes the URL, which may hold a password or a token. */
static const char *api_url_fault(const char *text)
{
    static FixedPattern printable = {.source = "^[!-\\[\\]-~]+\\z"};
    g_autoptr(GUri) url = g_uri_parse(text, G_URI_FLAGS_ENCODED, NULL);
    const char *host = url ? g_uri_get_host(url) : NULL;

    if (!host || !*host || !pattern_in(&printable, span_of(text), NULL))
        return "not a URL such as https://api.github.com or https://HOST/api/v3";
    if (g_uri_get_userinfo(url))
        return "the URL must not hold a user or a password: use token_file";
    if (g_uri_get_query(url) || g_uri_get_fragment(url))
        return "the URL must not have a ? or # part";

    const char *scheme = g_uri_get_scheme(url);
    if (strcmp(scheme, "https") != 0 && (strcmp(scheme, "http") != 0 || !is_loopback(host)))
        return "the URL must be https, or http on loopback, because the token is sent to it";
    if (g_ascii_strcasecmp(host, "github.com") == 0)
        return "that is GitHub's web site: its API is at https://api.github.com";
    return NULL;
}

static bool replace_text(char **out, char *text)
{
    g_free(*out);
    *out = text;
    return true;
}

bool config_value_api_url(const char *key, const char *text, char **out, GError **error)
{
    if (!text)
        return true;

    const char *fault = api_url_fault(text);
    if (fault)
        return error_set(error, ERROR_USAGE, "%s: %s", key, fault);

    size_t length = strlen(text);
    while (text[length - 1] == '/')
        length--;
    return replace_text(out, g_strndup(text, length));
}

bool config_value_api_version(const char *key, const char *text, char **out, GError **error)
{
    static FixedPattern date = {.source = "^\\d{4}-\\d\\d-\\d\\d\\z"};
    Timestamp moment;

    if (!text)
        return true;
    if (!pattern_in(&date, span_of(text), NULL) || !timestamp_parse(text, &moment, NULL))
        return error_set(error, ERROR_USAGE,
                         "%s: '%s' is not a version of GitHub's API, such as 2022-11-28", key,
                         text);
    return replace_text(out, g_strdup(text));
}

bool config_value_path(const char *key, const char *text, const char *folder, char **out,
                       GError **error)
{
    if (!text)
        return true;
    if (g_str_has_prefix(text, "~/") || text[0] == '$')
        return error_set(error, ERROR_USAGE,
                         "%s: '%s': ~ and variables are not expanded, so write the path out", key,
                         text);
    return replace_text(out, g_path_is_absolute(text) ? g_strdup(text)
                                                      : g_build_filename(folder, text, NULL));
}

bool config_check_repo_name(const char *name, GError **error)
{
    static FixedPattern valid = {.source = "^\\w[\\w-]{0,99}/(?!\\.\\.?\\z)[\\w.-]{1,100}\\z"};
    static FixedPattern address = {
        .source = "^(?:\\w+://[^/]+/|git@[^:]+:|github\\.com/)([\\w-]+/[\\w.-]+?)(?:\\.git)?/?\\z"};
    PatternMatch match;

    if (pattern_in(&valid, span_of(name), NULL))
        return true;
    if (pattern_in(&address, span_of(name), &match))
        return error_set(error, ERROR_USAGE, "write the repository as '%.*s', not as an address",
                         (int)match.groups[1].length, match.groups[1].start);
    return error_set(error, ERROR_USAGE, "'%s' is not a repository: write it as OWNER/NAME", name);
}
