#include "text/requests_target.h"

#include <string.h>

/* Any other word in a branch's name tells which product of the repository it is for. */
static const char *const COMMON_WORDS[] = {
    "branch",      "branches", "current", "hotfix",   "latest",  "line",     "lts",    "maint",
    "maintenance", "origin",   "patch",   "rel",      "release", "releases", "series", "stable",
    "staging",     "support",  "test",    "upstream", "v",       "version",  NULL,
};

/* The words of `text` that name a product, in lower case. The caller owns the array. */
static GPtrArray *product_words(Span text)
{
    static FixedPattern word = {.source = "(?i)[a-z\\x80-\\xff][a-z0-9\\x80-\\xff]*"};
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    PatternMatch match;

    for (size_t from = 0; pattern_find(pattern_fixed(&word), text, from, &match);
         from = (size_t)(span_end(match.groups[0]) - text.start)) {
        g_autofree char *lower =
            g_ascii_strdown(match.groups[0].start, (gssize)match.groups[0].length);
        if (!g_strv_contains(COMMON_WORDS, lower))
            g_ptr_array_add(words, g_steal_pointer(&lower));
    }
    return words;
}

static bool has_word(GPtrArray *words, const char *word)
{
    return g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL);
}

/* How well a line fits a name. Only the lines that fit best are meant. */
typedef enum {
    FIT_NONE,
    FIT_NARROWER, /* 11.0.x names release-11.0.4 */
    FIT_MAJOR,    /* 1.4.3 names 1.x */
    FIT_MINOR,    /* 1.4.3 names 1.4.x */
    FIT_VERSION,  /* 1.4 names release/widget-1.4 */
    FIT_PRODUCT,  /* 1.4 names release/1.4 */
    FIT_ANY_CASE,
    FIT_NAME,
} Fit;

static Fit fit_of_version(const Version *named, const Version *line)
{
    if (named->n_parts < line->n_parts)
        return named->n_parts >= 2 && version_is_on_line(line, named) ? FIT_NARROWER : FIT_NONE;
    if (!version_is_on_line(named, line))
        return FIT_NONE;
    if (named->n_parts == line->n_parts)
        return FIT_VERSION;
    if (line->n_parts >= 2)
        return FIT_MINOR;
    /* Beside 2.x, a request for 2.4 is for a branch of that name. */
    return named->n_parts >= 3 ? FIT_MAJOR : FIT_NONE;
}

static Fit fit_of_line(const ReleaseBranch *line, const char *name, const Version *named,
                       GPtrArray *product)
{
    if (g_ascii_strcasecmp(line->name, name) == 0)
        return strcmp(line->name, name) == 0 ? FIT_NAME : FIT_ANY_CASE;

    const Fit fit = fit_of_version(named, &line->version);
    if (fit == FIT_NONE)
        return fit;

    g_autoptr(GPtrArray) own = product_words(span_of(line->version.family));
    for (guint i = 0; i < product->len; i++)
        if (!has_word(own, product->pdata[i]))
            return FIT_NONE;
    return fit == FIT_VERSION && own->len == product->len ? FIT_PRODUCT : fit;
}

static bool is_default_branch(const RequestScope *scope, const char *name, const Version *named)
{
    if (!scope->default_branch)
        return false;

    const Version own = version_of_branch(scope->default_branch);
    return g_ascii_strcasecmp(scope->default_branch, name) == 0 ||
           (own.n_parts > 0 && version_compare(&own, named) == 0);
}

Target target_resolve(const RequestScope *scope, const char *name, RequestEffect *effects)
{
    const Version named = version_of_branch(name);
    g_autoptr(GPtrArray) product = product_words(span_of(named.family));
    g_autofree Fit *fits = g_new(Fit, scope->n_lines);
    Fit best = FIT_NONE;

    for (size_t i = 0; i < scope->n_lines; i++) {
        fits[i] = fit_of_line(&scope->lines[i], name, &named, product);
        best = MAX(best, fits[i]);
    }
    if (best < FIT_VERSION && is_default_branch(scope, name, &named))
        return TARGET_FOUND;
    for (size_t i = 0; best != FIT_NONE && i < scope->n_lines; i++)
        if (fits[i] == best && effects[i] != EFFECT_BACKPORT)
            effects[i] = best == FIT_NARROWER ? EFFECT_IF_NEWEST : EFFECT_BACKPORT;

    if (best != FIT_NONE)
        return TARGET_FOUND;
    if (named.n_parts > 0 || g_str_has_prefix(name, "release/"))
        return TARGET_ABSENT;
    return product->len == 0 ? TARGET_UNNAMED : TARGET_OTHER;
}

/* "gadget 2.0.1" is no release of release/widget-2.0, but a bare "2.0.1" is. */
static bool is_release_of(const ReleaseBranch *line, const Version *release, GPtrArray *product)
{
    const char *family = line->version.family;

    if (!version_is_on_line(release, &line->version))
        return false;

    g_autoptr(GPtrArray) own = product_words((Span){family, strcspn(family, "*")});
    return own->len == 0 || product->len == 0 || has_word(product, own->pdata[own->len - 1]);
}

/* 1.4, 1.4.0 and 1.4.0rc1 on 1.4.x; 14.0.0 on v14. */
static bool is_first_release(const Version *release, const Version *line)
{
    for (int i = MIN(line->n_parts, 2); i < release->n_parts; i++)
        if (release->parts[i] != 0)
            return false;
    return true;
}

static void resolve_release(const RequestScope *scope, const PatternMatch *match, Span lead,
                            RequestEffect *effects)
{
    g_autofree char *text = span_dup(match->groups[0]);
    g_autoptr(GPtrArray) product = product_words(lead);
    const Version release = version_of_tag(text);
    const bool is_any_patch = match->groups[1].start != NULL;
    int narrowest = 0;

    for (size_t i = 0; i < scope->n_lines; i++)
        if (is_release_of(&scope->lines[i], &release, product))
            narrowest = MAX(narrowest, scope->lines[i].version.n_parts);
    for (size_t i = 0; i < scope->n_lines; i++) {
        const ReleaseBranch *line = &scope->lines[i];
        if (line->version.n_parts != narrowest || effects[i] == EFFECT_BACKPORT ||
            !is_release_of(line, &release, product))
            continue;
        effects[i] = !is_any_patch && is_first_release(&release, &line->version)
                         ? EFFECT_IF_AFTER_CUT
                         : EFFECT_BACKPORT;
    }
}

bool target_resolve_releases(const RequestScope *scope, const char *title, RequestEffect *effects)
{
    /* A lone number needs its v: "Sprint 14" is not for v14. */
    static FixedPattern release = {
        .source = "(?i)(?<!\\d|\\d\\.)(?:\\d++(?:(?:\\.\\d++)+|(?=\\.x))|\\bv\\d++(?:\\.\\d++)*)"
                  "(\\.[xy*](?![a-z])|[.-](?:next|patch)\\b)?"};
    const Span text = span_of(title);
    const char *rest = title;
    PatternMatch match;

    while (pattern_find(pattern_fixed(&release), text, (size_t)(rest - title), &match)) {
        resolve_release(scope, &match, span_between(rest, match.groups[0].start), effects);
        rest = span_end(match.groups[0]);
    }
    return rest != title;
}
