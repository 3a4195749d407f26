#include "text/rules.h"

#include <fnmatch.h>
#include <string.h>

#include "base/array.h"
#include "text/pattern.h"
#include "text/version.h"

#define DOTTED "v?\\d{1,4}(?:\\.(?:\\d{1,4}|[xyz]))+"            /* 3.13, v7.2.x, 27.x */
#define SEVERAL "v?\\d{1,4}(?:[._-](?:\\d{1,4}|[xy]))+"          /* those, and 3-1 or 1_39 */
#define ANY "v?\\d{1,4}(?:[._-]\\d{1,4})*(?:[._-]?[xy])*"        /* those, and 28 or 9x */
#define SHORT "(?:" SEVERAL "|v?\\d{1,2}x?)"                     /* not an issue's number */
#define UPKEEP "(?:stable|maint|maintenance|lts|release|branch)" /* a word for a kept line */
#define WHOLE(pattern) "(?i)^(?:" pattern ")$"

/* A branch that merely holds a number (fix-1234, bump-zlib-1.3) fits none of these. */
static FixedPattern USUAL_NAMES[] = {
    {.source = WHOLE("release/.+")},
    {.source = WHOLE(DOTTED)},
    {.source = WHOLE("v\\d{1,3}")},
    {.source = WHOLE("v?\\d{1,3}(?:-\\d{1,3})?(?:-[xy])+")}, /* 9-x-y, 5-1-x */
    {.source = WHOLE(SHORT "[._/-]" UPKEEP)},                /* v2.0-stable */
    {.source = WHOLE("(?=v)" SEVERAL "-test")},              /* v3-1-test */
    {.source = WHOLE("(?:releases?|rel|stable)[._/-]?" ANY "(?:[._-]" UPKEEP ")?")}, /* rel-830 */
    {.source = WHOLE("(?:" UPKEEP "|support|version)[._/-]?" SHORT)}, /* branch-3.0 */
    {.source = WHOLE("release-branch[./-][a-z]*" DOTTED)},            /* release-branch.go1.21 */
    {.source = WHOLE("(?:releases|stable|maintenance)/[a-z][\\w-]*-" DOTTED)},
};

/* widget-release-1.4, v1.4-release-lts, release-widget-1.4, core/release-1.4; but not
 * dev1/trigger-1.4-release. */
static FixedPattern RELEASE_AND_VERSION = {
    .source = WHOLE("(?=.*(?<![a-z])releases?(?![a-z]))(?!.*/(?!release|v?\\d))"
                    "(?:[a-z][a-z0-9]*+[._/-]){0,3}" ANY "(?:[._/-][a-z]++){0,2}")};

static FixedPattern STAGING = {.source = "(?i)(?<![a-z])staging(?![a-z])"};

/* Bots put the target's name in their head branches: backport-12-to-1.4.x. */
static FixedPattern BOT_HEAD = {
    .source = "(?i)^(?:(?:dependabot|renovate|mergify|patchback|trop|blathers|gh-readonly-queue|"
              "changeset-release)/|release-pl(?:ease|z)-|"
              "(?:auto-|automated-)?(?:backports?|bp|cherry-?pick|revert)[/-])|"
              "/(?:backport|cherry-?pick|revert)-\\d+-"};

/* A word for a piece of work: prepare-release-1.4, bump-zlib-1.3, patch-2. */
static FixedPattern WORK = {
    .source = "(?i)(?<![a-z])(?:fix(?:e?s|up)?|bug|issues?|feat(?:ure)?|chore|bump|update|upgrade|"
              "add|remove|drop|prep(?:are)?|pre|post|merge|sync|notes|changelog|docs?|blog|ci|wip|"
              "tmp|temp|try|draft|backup|after|before|for|from|to|pr|patch(?=-\\d++$))(?![a-z])"};

bool branch_is_staging(const char *name)
{
    return pattern_in(&STAGING, span_of(name), NULL) || pattern_in(&BOT_HEAD, span_of(name), NULL);
}

bool branch_may_be_line(const char *name)
{
    static FixedPattern kept = {.source = WHOLE("(?:old-?)?stable|lts|maint(?:enance)?|release")};

    return pattern_in(&kept, span_of(name), NULL);
}

typedef enum {
    NUMBERING_NONE,
    NUMBERING_VERSION, /* 4.0.x, v13 */
    NUMBERING_DATE,    /* 202405 */
    NUMBERING_COUNT,   /* jdk21, rel-830; a longer number after any other word is an issue's */
} Numbering;

static Numbering numbering_of(const char *name)
{
    static FixedPattern numbering = {
        .source = "(?i)^(?:.*?((?<!\\d)" SEVERAL "(?!\\d)|(?<![a-z])v\\d|\\dx\\b)|"
                  "\\D*+(20\\d\\d[01]\\d(?:[0-3]\\d)?)\\D*+$|"
                  "(?:\\D++\\d\\d?|\\D*?(?:rel|" UPKEEP ")\\W?\\d{1,4})\\D*+$)"};
    PatternMatch match;

    if (branch_is_staging(name) || pattern_in(&WORK, span_of(name), NULL) ||
        !pattern_in(&numbering, span_of(name), &match))
        return NUMBERING_NONE;
    return match.groups[1].start   ? NUMBERING_VERSION
           : match.groups[2].start ? NUMBERING_DATE
                                   : NUMBERING_COUNT;
}

bool branch_has_line_version(const char *name)
{
    return numbering_of(name) != NUMBERING_NONE;
}

bool branch_is_named_for(const char *name, const char *repo)
{
    static FixedPattern version = {.source = WHOLE("[_/-]" SEVERAL)};
    const char *product = strchr(repo, '/') + 1;

    return g_ascii_strncasecmp(name, product, strlen(product)) == 0 &&
           pattern_in(&version, span_of(name + strlen(product)), NULL);
}

bool branches_are_one_family(const char *a, const char *b)
{
    const Version first = version_of_branch(a), second = version_of_branch(b);

    return strcmp(first.family, second.family) == 0 && branch_has_line_version(a) &&
           numbering_of(a) == numbering_of(b);
}

bool merge_subject_names_a_topic(const char *subject, const char *branch)
{
    static FixedPattern by_git = {.source =
                                      "^Merge (?:branch '|remote-tracking branch "
                                      "'[^/']++/)([^']++)'(?: of \\S++)?(?: into '?([^' ]++)'?)?$"};
    static const char *const TRUNKS[] = {"main", "master", "trunk", "develop", NULL};
    PatternMatch match;

    if (!pattern_in(&by_git, span_of(subject), &match))
        return false;

    g_autofree char *from = span_dup(match.groups[1]), *into = span_dup(match.groups[2]);
    return (!into || g_str_equal(into, branch)) && !g_str_equal(from, branch) &&
           !g_strv_contains(TRUNKS, from) && !branch_may_be_line(from) &&
           !branch_has_line_version(from) && !branch_is_staging(from);
}

static bool has_usual_name(const char *branch)
{
    const Span name = span_of(branch);

    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_NAMES); i++)
        if (pattern_in(&USUAL_NAMES[i], name, NULL))
            return !branch_is_staging(branch);
    return pattern_in(&RELEASE_AND_VERSION, name, NULL) && branch_has_line_version(branch);
}

/* The equality is for labels such as "[status] backport", whose brackets are only text. */
static bool glob_matches(const char *glob, const char *text)
{
    return strcmp(glob, text) == 0 || fnmatch(glob, text, 0) == 0;
}

static bool rule_matches(const BranchRule *rule, const char *branch)
{
    /* Whoever writes *.x does not mean every backport's head branch as well. */
    if (rule->name[0] == '*' && pattern_in(&BOT_HEAD, span_of(branch), NULL))
        return false;
    return glob_matches(rule->name, branch);
}

const BranchRule *rule_for_branch(const Policy *policy, const char *branch)
{
    static const BranchRule by_convention = {.name = "*"};

    if (array_length(policy->rules) == 0)
        return has_usual_name(branch) ? &by_convention : NULL;
    FOR_EACH (const BranchRule, rule, policy->rules) {
        if (rule_matches(rule, branch))
            return rule;
    }
    return NULL;
}

bool rule_is_exact(const BranchRule *rule)
{
    return !strpbrk(rule->name, "*?[");
}

bool globs_match(char *const *globs, const char *text)
{
    for (; globs && *globs; globs++)
        if (glob_matches(*globs, text))
            return true;
    return false;
}

bool globs_match_any_case(char *const *globs, const char *text)
{
    if (!globs)
        return false;

    g_autofree char *folded_text = g_utf8_casefold(text, -1);
    for (; *globs; globs++) {
        g_autofree char *folded_glob = g_utf8_casefold(*globs, -1);
        if (glob_matches(folded_glob, folded_text))
            return true;
    }
    return false;
}

bool rule_covers_path(const BranchRule *rule, const char *path)
{
    return !rule->scope || globs_match(rule->scope, path);
}

const RepoSettings *entry_for_repo(const PollSettings *settings, const char *name)
{
    const RepoSettings *pattern = NULL;

    FOR_EACH (const RepoSettings, entry, settings->repos) {
        if (g_ascii_strcasecmp(entry->name, name) == 0)
            return entry;
        if (!pattern && repo_name_is_pattern(entry->name) &&
            globs_match_any_case((char *const[]){entry->name, NULL}, name) &&
            !globs_match_any_case(entry->exclude, name) &&
            !globs_match_any_case(entry->exclude, strchr(name, '/') + 1))
            pattern = entry;
    }
    return pattern;
}

bool policy_may_track(const Policy *policy, const char *branch)
{
    return rule_for_branch(policy, branch) || (!policy->rules->len && branch_may_be_line(branch));
}
