#include "config/value.h"

#include <arpa/inet.h>
#include <string.h>

#include "text/pattern.h"

bool value_switch(ConfigNode node, bool *out, GError **error)
{
    static FixedPattern word = {.source = "(?i)^(?:(true|yes|on)|false|no|off)\\z"};
    const char *text = node_text(node);
    PatternMatch match;

    if (!text)
        return true;
    if (!pattern_in(&word, span_of(text), &match))
        return node_fail(node, error, "'%s' is neither true nor false", text);
    *out = match.groups[1].start != NULL;
    return true;
}

bool value_count(ConfigNode node, int most, int *out, GError **error)
{
    const char *text = node_text(node);
    gint64 count;

    if (!text)
        return true;
    if (!g_ascii_string_to_signed(text, 10, 1, most, &count, NULL))
        return node_fail(node, error, "'%s' is not a whole number from 1 to %d", text, most);
    *out = (int)count;
    return true;
}

bool value_duration(ConfigNode node, Duration least, Duration *out, GError **error)
{
    const char *text = node_text(node);

    if (!text)
        return true;
    if (!duration_parse(text, out, error))
        return node_wrap(node, error);
    if (*out < least)
        return node_fail(node, error, "'%s' is too short: the least is %s", text,
                         duration_format(least).text);
    return true;
}

bool value_date(ConfigNode node, Timestamp *out, GError **error)
{
    const char *text = node_text(node);

    if (!text)
        return true;
    if (!timestamp_parse(text, out, error))
        return node_wrap(node, error);
    /* The epoch itself would read as "no date". Git knows nothing older. */
    *out = MAX(*out, 1);
    return true;
}

static bool fail_choice(ConfigNode item, const Choice *choices, GError **error)
{
    g_autoptr(GString) words = g_string_new(NULL);

    for (const Choice *choice = choices; choice->word; choice++)
        g_string_append_printf(words, "%s%s", words->len ? ", " : "", choice->word);
    return node_fail(item, error, "'%s' is not one of %s", node_text(item), words->str);
}

bool value_choices(ConfigNode node, const Choice *choices, GError **error)
{
    for (const Choice *choice = choices; node.yaml && choice->word; choice++)
        *choice->out = false;
    for (size_t i = 0; i < node_length(node); i++) {
        const ConfigNode item = node_item(node, i);
        const Choice *choice = choices;

        while (choice->word && g_ascii_strcasecmp(choice->word, node_text(item)) != 0)
            choice++;
        if (!choice->word)
            return fail_choice(item, choices, error);
        *choice->out = true;
    }
    return true;
}

GStrv value_texts(ConfigNode node)
{
    const size_t count = node_length(node);
    GStrv texts = count ? g_new0(char *, count + 1) : NULL;

    for (size_t i = 0; i < count; i++)
        texts[i] = g_strstrip(g_strdup(node_text(node_item(node, i))));
    return texts;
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

bool value_api_url(const char *text, char **out, GError **error)
{
    const char *fault = api_url_fault(text);
    if (fault)
        return error_set(error, ERROR_USAGE, "%s", fault);

    size_t length = strlen(text);
    while (text[length - 1] == '/')
        length--;
    return replace_text(out, g_strndup(text, length));
}

bool value_api_version(ConfigNode node, char **out, GError **error)
{
    static FixedPattern date = {.source = "^\\d{4}-\\d\\d-\\d\\d\\z"};
    const char *text = node_text(node);
    Timestamp moment;

    if (!text)
        return true;
    if (!pattern_in(&date, span_of(text), NULL) || !timestamp_parse(text, &moment, NULL))
        return node_fail(node, error, "'%s' is not a version of GitHub's API, such as 2022-11-28",
                         text);
    return replace_text(out, g_strdup(text));
}

bool value_app_id(ConfigNode node, char **out, GError **error)
{
    static FixedPattern id = {.source = "^[\\w.]{1,64}\\z"};
    const char *text = node_text(node);

    if (!text)
        return true;
    /* It is not quoted, since it may be a key that was pasted in the wrong place. */
    if (!pattern_in(&id, span_of(text), NULL))
        return node_fail(node, error, "not an app's number, nor its client id");
    return replace_text(out, g_strdup(text));
}

bool value_path(ConfigNode node, const char *folder, char **out, GError **error)
{
    const char *text = node_text(node);

    if (!text)
        return true;
    if (g_str_has_prefix(text, "~/") || text[0] == '$')
        return node_fail(node, error,
                         "'%s': ~ and variables are not expanded, so write the path out", text);
    return replace_text(out, g_path_is_absolute(text) ? g_strdup(text)
                                                      : g_build_filename(folder, text, NULL));
}

bool value_check_repo_name(const char *name, GError **error)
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
