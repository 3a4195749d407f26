#include "text/requests_names.h"

#include <string.h>

#include "text/rules.h"

/* So that one comment cannot fill the database with strays. */
enum {
    MAX_STRAYS = 16
};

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

/* A name, as a request spells it. */
typedef struct {
    const char *text;
    Version version;
    GPtrArray *product;
} Name;

static Name name_read(const char *text)
{
    Name name = {text, version_of_branch(text), NULL};

    name.product = product_words(span_of(name.version.family));
    return name;
}

static void name_clear(Name *name)
{
    g_ptr_array_unref(name->product);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Name, name_clear)

static Fit fit_of_branch(const char *branch, const Version *version, const Name *name)
{
    if (g_ascii_strcasecmp(branch, name->text) == 0)
        return strcmp(branch, name->text) == 0 ? FIT_NAME : FIT_ANY_CASE;

    const Fit fit = fit_of_version(&name->version, version);
    if (fit == FIT_NONE)
        return fit;

    g_autoptr(GPtrArray) own = product_words(span_of(version->family));
    for (guint i = 0; i < name->product->len; i++)
        if (!has_word(own, name->product->pdata[i]))
            return FIT_NONE;
    return fit == FIT_VERSION && own->len == name->product->len ? FIT_PRODUCT : fit;
}

/* Most branches that are not tracked are somebody's work. "4.0" may mean widget-4.0.x, but neither
 * bump-zlib-4.0 nor dev1/4.0.x. */
static Fit fit_of_other(const char *branch, const Name *name)
{
    static FixedPattern product_line = {.source = "(?i)^[\\w-]*?v?\\d++(?:[._-](?:\\d++|[xy]))*+$"};
    char major[16];

    g_snprintf(major, sizeof major, "%d", name->version.parts[0]);
    if (g_ascii_strcasecmp(branch, name->text) != 0 &&
        (name->version.n_parts == 0 || !strstr(branch, major) || !branch_has_line_version(branch)))
        return FIT_NONE;

    const Version version = version_of_branch(branch);
    const Fit fit = fit_of_branch(branch, &version, name);
    return fit >= FIT_PRODUCT || pattern_in(&product_line, span_of(branch), NULL) ? fit : FIT_NONE;
}

static Fit best_other_fit(const RequestScope *scope, const Name *name)
{
    Fit best = FIT_NONE;

    for (const char *const *other = scope->other_branches; other && *other; other++) {
        const Fit fit = fit_of_other(*other, name);
        best = MAX(best, fit);
    }
    return best;
}

static void add_stray(Request *request, const char *name)
{
    const guint count = request->strays ? g_strv_length(request->strays) : 0;

    if (count == MAX_STRAYS || (count && g_strv_contains((const char **)request->strays, name)))
        return;
    request->strays = g_renew(char *, request->strays, count + 2);
    request->strays[count] = g_strdup(name);
    request->strays[count + 1] = NULL;
}

static bool is_default_branch(const RequestScope *scope, const char *name, const Version *named)
{
    if (!scope->default_branch)
        return false;

    const Version own = version_of_branch(scope->default_branch);
    return g_ascii_strcasecmp(scope->default_branch, name) == 0 ||
           (own.n_parts > 0 && version_compare(&own, named) == 0);
}

NameKind name_resolve(const RequestScope *scope, const char *text, Request *request)
{
    g_auto(Name) name = name_read(text);
    g_autofree Fit *fits = g_new(Fit, scope->n_lines);
    Fit best = FIT_NONE;

    for (size_t i = 0; i < scope->n_lines; i++) {
        fits[i] = fit_of_branch(scope->lines[i].name, &scope->lines[i].version, &name);
        best = MAX(best, fits[i]);
    }
    if (best < FIT_VERSION && is_default_branch(scope, text, &name.version)) {
        request->names_default = true;
        return NAME_FOUND;
    }

    /* Beside release/1.4, a request for 1.4 means that line, though someone has a branch "1.4". */
    const Fit other_fit = best < FIT_PRODUCT ? best_other_fit(scope, &name) : FIT_NONE;
    if (best != FIT_NONE && other_fit < FIT_PRODUCT) {
        for (size_t i = 0; i < scope->n_lines; i++)
            if (fits[i] == best && request->effects[i] != EFFECT_BACKPORT)
                request->effects[i] = best == FIT_NARROWER ? EFFECT_IF_NEWEST : EFFECT_BACKPORT;
    } else if (other_fit != FIT_NONE) {
        for (const char *const *other = scope->other_branches; other && *other; other++)
            if (fit_of_other(*other, &name) == other_fit)
                add_stray(request, *other);
    } else if (name.version.n_parts > 0 || g_str_has_prefix(text, "release/")) {
        return NAME_ABSENT;
    } else {
        return name.product->len == 0 ? NAME_GENERIC : NAME_OTHER;
    }
    request->names_a_line = true;
    return NAME_FOUND;
}

/* With lines up to 1.10.x, 1.11 is what the default branch will become. */
static bool is_above_every_line(const RequestScope *scope, const Version *version)
{
    for (size_t i = 0; i < scope->n_lines; i++)
        if (version_compare(version, &scope->lines[i].version) <= 0)
            return false;
    return version->n_parts > 0;
}

void name_add_absent(const RequestScope *scope, const char *name, Request *request)
{
    const Version version = version_of_branch(name);

    add_stray(request, name);
    request->names_a_line |= !is_above_every_line(scope, &version);
}

bool name_resolve_series(const RequestScope *scope, const char *name, Request *request)
{
    const Version series = version_of_branch(name);
    bool found = false;

    for (size_t i = 0; i < scope->n_lines; i++) {
        if (version_is_on_line(&scope->lines[i].version, &series)) {
            request->effects[i] = EFFECT_BACKPORT;
            request->names_a_line = found = true;
        }
    }
    return found;
}

void name_resolve_onwards(const RequestScope *scope, const char *name, Request *request)
{
    const Version first = version_of_tag(name);

    for (size_t i = 0; first.n_parts > 0 && i < scope->n_lines; i++) {
        if (version_compare(&scope->lines[i].version, &first) >= 0) {
            request->effects[i] = EFFECT_BACKPORT;
            request->names_a_line = true;
        }
    }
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
                            Request *request)
{
    g_autofree char *text = span_dup(match->groups[0]);
    g_autoptr(GPtrArray) product = product_words(lead);
    const Version release = version_of_tag(text);
    const bool is_any_patch = match->groups[1].start != NULL;
    RequestEffect *effects = request->effects;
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
    /* 1.3.9 is of a line that has ended. 1.11.0 and "gadget 0.3.1" may be the default branch's. */
    const Version minor = {.n_parts = 2};
    request->names_a_line |=
        narrowest > 0 || (product->len == 0 && !is_first_release(&release, &minor) &&
                          !is_above_every_line(scope, &release));
}

bool name_resolve_releases(const RequestScope *scope, const char *title, Request *request)
{
    /* A lone number needs its v: "Sprint 14" is not for v14. */
    static FixedPattern release = {
        .source = "(?i)(?<!\\d|\\d\\.)(?:\\d++(?:(?:\\.\\d++)+|(?=\\.x))|\\bv\\d++(?:\\.\\d++)*)"
                  "(\\.[xy*](?![a-z])|[.-](?:next|patch)\\b)?"};
    const Span text = span_of(title);
    const char *rest = title;
    PatternMatch match;

    while (pattern_find(pattern_fixed(&release), text, (size_t)(rest - title), &match)) {
        resolve_release(scope, &match, span_between(rest, match.groups[0].start), request);
        rest = span_end(match.groups[0]);
    }
    return rest != title;
}
