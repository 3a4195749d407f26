#include "text/version.h"

#include <string.h>

#include "text/pattern.h"

/* Nine digits fit an int. A longer run is a time or a hash. */
#define NUMBER "\\d{1,9}(?!\\d)"
#define WILDCARDS "(?:[._-]?[xyz*](?![a-z]))*"
#define WORD_START "(?<![a-z0-9])(?:v|(?<!\\d[_-]))"
#define VERSION(start, numbers) "(?i)" start "(" numbers ")" WILDCARDS

/* A name may hold other numbers (s3-client-1.2), so the most version-like spelling wins. */
static FixedPattern SPELLINGS[] = {
    {.source = VERSION("(?:" WORD_START "|(?<!\\d))", NUMBER "(?:(?:\\." NUMBER ")+|(?=\\.x))")},
    {.source = VERSION(WORD_START, NUMBER "(?:[_-]" NUMBER ")*(?=[^a-z]|x|$)")},
    {.source = VERSION("(?<!\\d)", NUMBER "(?:[_-]" NUMBER ")*")},
};

static bool find_version(const char *name, PatternMatch *match)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++)
        if (pattern_in(&SPELLINGS[i], span_of(name), match))
            return true;
    return false;
}

static void read_parts(Version *version, Span numbers)
{
    const char *at = numbers.start;

    while (at < span_end(numbers) && version->n_parts < VERSION_MAX_PARTS) {
        char *end = NULL;
        version->parts[version->n_parts++] = (int)g_ascii_strtoll(at, &end, 10);
        at = end + 1;
    }
}

static Version read_version(const char *name, bool is_line)
{
    Version version = {.is_line = is_line};
    PatternMatch match;

    if (!find_version(name, &match)) {
        g_strlcpy(version.family, name, sizeof version.family);
        return version;
    }
    read_parts(&version, match.groups[1]);
    /* What follows a tag's version marks a pre-release, not another series. */
    g_snprintf(version.family, sizeof version.family, "%.*s*%s",
               (int)(match.groups[0].start - name), name, is_line ? span_end(match.groups[0]) : "");
    return version;
}

Version version_of_branch(const char *name)
{
    return read_version(name, true);
}

Version version_of_tag(const char *name)
{
    return read_version(name, false);
}

static int part_at(const Version *version, int index)
{
    if (index < version->n_parts)
        return version->parts[index];
    if (version->n_parts == 0)
        return -1;
    return version->is_line ? G_MAXINT : 0;
}

int version_compare(const Version *a, const Version *b)
{
    for (int i = 0; i < VERSION_MAX_PARTS; i++)
        if (part_at(a, i) != part_at(b, i))
            return part_at(a, i) < part_at(b, i) ? -1 : 1;
    return 0;
}

bool version_is_on_line(const Version *release, const Version *line)
{
    for (int i = 0; i < line->n_parts; i++)
        if (part_at(release, i) != line->parts[i])
            return false;
    return line->n_parts > 0;
}

bool version_tag_is_prerelease(const char *name)
{
    static FixedPattern marker = {
        .source = "(?i)^[^+]*?(?<![a-z])(?:alpha|beta|rc|cr|pre|preview|prerelease|dev|snapshot|"
                  "nightly|canary|next|ea|[abcm](?=\\d))(?![a-z])"};
    PatternMatch match;

    return find_version(name, &match) &&
           pattern_in(&marker, span_of(span_end(match.groups[1])), NULL);
}

const char *version_in_tag(const char *name)
{
    PatternMatch match;

    return find_version(name, &match) ? match.groups[1].start : name;
}

/* What follows the numbers, in letters and digits alone. */
static char *read_suffix(const char *name)
{
    GString *suffix = g_string_new(NULL);
    PatternMatch match;

    for (const char *at = find_version(name, &match) ? span_end(match.groups[1]) : ""; *at; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(suffix, g_ascii_tolower(*at));
    return g_string_free(suffix, FALSE);
}

bool version_names_agree(const char *one, const char *other)
{
    const Version first = version_of_tag(one), second = version_of_tag(other);
    g_autofree char *suffix = read_suffix(one), *other_suffix = read_suffix(other);

    return version_compare(&first, &second) == 0 && g_str_equal(suffix, other_suffix);
}

char *version_series(const Version *tag, const char *repo)
{
    static FixedPattern words = {
        .source = "^(?:(?:releases?|rel|version)(?:[\\W_]|$))?+(.*?)[\\W_]*(?:(?<![a-z])v)?\\*?$"};
    g_autofree char *family = g_ascii_strdown(tag->family, -1);
    PatternMatch match;
    char *series =
        span_dup(pattern_in(&words, span_of(family), &match) ? match.groups[1] : span_of(family));

    if (g_ascii_strcasecmp(series, strchr(repo, '/') + 1) == 0)
        *series = '\0';
    return series;
}
