#include "config/value.h"

#include <arpa/inet.h>
#include <string.h>

#include "text/pattern.h"

static bool read_switch(ConfigNode node, bool *out, GError **error)
{
    static FixedPattern word = {.source = "(?i)^(?:(true|yes|on)|false|no|off)\\z"};
    const char *text = node_text(node);
    PatternMatch match;

    if (!pattern_in(&word, span_of(text), &match))
        return node_fail(node, error, "'%s' is neither true nor false", text);
    *out = match.groups[1].start != NULL;
    return true;
}

static bool read_count(ConfigNode node, int most, int *out, GError **error)
{
    const char *text = node_text(node);
    gint64 count;

    if (!g_ascii_string_to_signed(text, 10, 1, most, &count, NULL))
        return node_fail(node, error, "'%s' is not a whole number from 1 to %d", text, most);
    *out = (int)count;
    return true;
}

static bool read_duration(ConfigNode node, Duration least, Duration *out, GError **error)
{
    const char *text = node_text(node);

    if (!duration_parse(text, out, error))
        return node_wrap(node, error);
    if (*out < least)
        return node_fail(node, error, "'%s' is too short: the least is %s", text,
                         duration_format(least).text);
    return true;
}

static bool read_date(ConfigNode node, Timestamp *out, GError **error)
{
    const char *text = node_text(node);

    if (!timestamp_parse(text, out, error))
        return node_wrap(node, error);
    /* The epoch itself would read as "no date". Git knows nothing older. */
    *out = MAX(*out, 1);
    return true;
}

/* NULL for an empty list. */
static GStrv read_texts(ConfigNode node)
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

static bool read_api_version(ConfigNode node, char **out, GError **error)
{
    static FixedPattern date = {.source = "^\\d{4}-\\d\\d-\\d\\d\\z"};
    const char *text = node_text(node);
    Timestamp moment;

    if (!pattern_in(&date, span_of(text), NULL) || !timestamp_parse(text, &moment, NULL))
        return node_fail(node, error, "'%s' is not a version of GitHub's API, such as 2022-11-28",
                         text);
    return replace_text(out, g_strdup(text));
}

static bool read_app_id(ConfigNode node, char **out, GError **error)
{
    static FixedPattern id = {.source = "^[\\w.]{1,64}\\z"};
    const char *text = node_text(node);

    /* It is not quoted, since it may be a key that was pasted in the wrong place. */
    if (!pattern_in(&id, span_of(text), NULL))
        return node_fail(node, error, "not an app's number, nor its client id");
    return replace_text(out, g_strdup(text));
}

static bool read_path(ConfigNode node, const char *folder, char **out, GError **error)
{
    const char *text = node_text(node);

    if (g_str_has_prefix(text, "~/") || text[0] == '$')
        return node_fail(node, error,
                         "'%s': ~ and variables are not expanded, so write the path out", text);
    return replace_text(out, g_path_is_absolute(text) ? g_strdup(text)
                                                      : g_build_filename(folder, text, NULL));
}

bool value_check_repo_name(const char *name, GError **error)
{
    static FixedPattern valid = {.source = "^\\w[\\w-]{0,99}/(?!\\.\\.?\\z)[\\w.*-]{1,100}\\z"};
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

static bool read_forward(ConfigNode node, ForwardMode *out, GError **error)
{
    bool is_on = false;

    if (!read_switch(node, &is_on, error))
        return false;
    *out = is_on ? FORWARD_ALWAYS : FORWARD_NEVER;
    return true;
}

static bool read_only(ConfigNode node, bool *out, GError **error)
{
    *out = g_ascii_strcasecmp(node_text(node), "security") == 0;
    return *out || node_fail(node, error, "'%s' is not security, its one value", node_text(node));
}

static bool read_word(ConfigNode item, const Key *list, void *const *owners, GError **error)
{
    g_autoptr(GString) words = g_string_new(NULL);

    for (const Key *word = KEYS; word->name; word++) {
        if (!key_is_under(word, list->name))
            continue;
        if (g_ascii_strcasecmp(word->name, node_text(item)) == 0) {
            key_set_number(word, owners[word->member.owner], true);
            return true;
        }
        g_string_append_printf(words, "%s%s", words->len ? ", " : "", word->name);
    }
    return node_fail(item, error, "'%s' is not one of %s", node_text(item), words->str);
}

/* Each word's switch is set to whether the list has it, in any letter case. */
static bool read_words(ConfigNode node, const Key *list, void *const *owners, GError **error)
{
    for (const Key *word = KEYS; word->name; word++)
        if (key_is_under(word, list->name))
            key_set_number(word, owners[word->member.owner], false);
    for (size_t i = 0; i < node_length(node); i++)
        if (!read_word(node_item(node, i), list, owners, error))
            return false;
    return true;
}

bool value_read(ConfigNode node, const Key *key, const Destination *to, GError **error)
{
    if (key->type == KEY_WORDS)
        return read_words(node, key, to->owners, error);
    if (key->member.owner == OWNER_NONE)
        return true;

    void *out = key_member(key, to->owners[key->member.owner]);
    switch (key->type) {
    case KEY_SWITCH:
        return read_switch(node, out, error);
    case KEY_COUNT:
        return read_count(node, key->limit, out, error);
    case KEY_DURATION:
        return read_duration(node, key->limit, out, error);
    case KEY_DATE:
        return read_date(node, out, error);
    case KEY_FORWARD:
        return read_forward(node, out, error);
    case KEY_ONLY:
        return read_only(node, out, error);
    case KEY_PATH:
        return read_path(node, to->folder, out, error);
    case KEY_API_URL:
        return value_api_url(node_text(node), out, error) || node_wrap(node, error);
    case KEY_API_VERSION:
        return read_api_version(node, out, error);
    case KEY_APP_ID:
        return read_app_id(node, out, error);
    case KEY_TEXTS:
        g_strfreev(*(GStrv *)out);
        *(GStrv *)out = read_texts(node);
        return true;
    case KEY_NAME: /* it was read to make its entry */
    case KEY_WORDS:
    case KEY_WORD:
    case KEY_SECTION:
    case KEY_REPOS:
    case KEY_BRANCHES:
        break;
    }
    return true;
}
