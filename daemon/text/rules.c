#include "text/rules.h"

#include <fnmatch.h>
#include <string.h>

#include "base/array.h"
#include "text/pattern.h"

#define DOTTED "v?\\d{1,4}(?:\\.(?:\\d{1,4}|[xy]))+"             /* 3.13, v7.2.x, 27.x */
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

/* Work passes through these on its way to a release branch. */
static FixedPattern STAGING = {.source = "(?i)(?<![a-z])staging(?![a-z])"};

/* Bots put the target's name in their head branches: backport-12-to-1.4.x. */
static FixedPattern BOT_HEAD = {
    .source = "(?i)^(?:(?:dependabot|renovate|mergify|patchback|trop|blathers|gh-readonly-queue)/|"
              "(?:auto-|automated-)?(?:backport|bp|cherry-?pick|revert)[/-])|"
              "/(?:backport|cherry-?pick|revert)-\\d+-"};

static bool has_usual_name(const char *branch)
{
    const Span name = span_of(branch);

    for (size_t i = 0; i < G_N_ELEMENTS(USUAL_NAMES); i++)
        if (pattern_in(&USUAL_NAMES[i], name, NULL))
            return !pattern_in(&STAGING, name, NULL) && !pattern_in(&BOT_HEAD, name, NULL);
    return false;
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
