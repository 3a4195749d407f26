#include "text/grammar/head.h"

#include <string.h>

#include "text/grammar/vocabulary.h"

enum {
    MAX_HEAD = 255, /* git's limit for one part of a name, and GitHub's for the whole */
    MASK = '@',
};

typedef struct {
    Meaning meaning;
    FixedPattern name;
} HeadConvention;

// clang-format off
#define KEYWORD "(?<![a-z])(?:(?:auto)?" CARRY "|pick|cherry|(?<!forward-)port)(?![a-z])"
#define NUMBER "[1-9]\\d{0,5}+(?![a-z0-9])"
#define NUMBERS "(" NUMBER "(?:(?:[-_+]|-and-)(?:pr-?|#)?" NUMBER ")*+)"
#define HASH "((?=\\d*+[a-f]|\\d{7,8}(?!\\d))(?=[a-f]*+\\d)[0-9a-f]{7,40}+)(?![a-z0-9])"
#define OF "[-_/]?(?:of[-_])?(?:(?:pr|gh)[-_]?|[a-z-]*#)?"
#define ROW(meaning, wording) {MEANS_##meaning, {.source = (wording)}}

/* Each pattern sees the name in lower case, with the base branch and all versions masked by `@`.
 * Its one group holds the numbers or the hash. The first row that matches decides. */
static HeadConvention conventions[] = {
    /* revert-12-topic, from GitHub's button */
    ROW(REVERTS, "^revert-(" NUMBER ")-"),
    /* fix-backport-12 */
    ROW(ASIDE, "(?<![a-z])(?:revert|undo|fix|fixup|after|follow-?up)[-_/]" KEYWORD OF NUMBERS),
    /* forward-port-12 */
    ROW(FORWARD_PORT, "(?<![a-z])(?:forward|fwd?)[-_]?port" OF NUMBERS),
    /* backport/1.4/pr-12 */
    ROW(CARRIES, KEYWORD ".*?(?<![a-z])pr[-_/]?" NUMBERS),
    /* backport-12-to-1.4 */
    ROW(CARRIES, KEYWORD OF NUMBERS "[-_/](?:[a-z]++[-_/]){0,2}@"),
    /* backport/1.4/12 */
    ROW(CARRIES, KEYWORD "/@++/(" NUMBER ")$"),
    /* backport-0a1b2c3-1.4 */
    ROW(CARRIES_GUESSED, KEYWORD "[-_/]?(?:(?:@++|stable|beta|lts)[-_/])?(?:commit-)?" HASH),
    /* backport1.4-12-13 */
    ROW(CARRIES_GUESSED, KEYWORD "(?:[-_/]?(?:to-)?@++)?" OF "(?=\\d\\d)" NUMBERS),
    /* 12-backport */
    ROW(CARRIES_GUESSED, "(?:^|[/@]-?|pr-?)(?=\\d\\d)(" NUMBER ")[-_](?:@++[-_])?" KEYWORD),
    /* pr12-to-1.4 */
    ROW(CARRIES_GUESSED, "(?:^|/)pr[-_]?(" NUMBER ")[-_].*@"),
    /* 1.4-pull-12 */
    ROW(CARRIES_GUESSED, "@[-_/](?:pr|pull)[-_]?(" NUMBER ")$"),
};
// clang-format on

static void mask(char *name, const Pattern *pattern)
{
    const Span whole = span_of(name);
    PatternMatch match;

    for (size_t at = 0; pattern_find(pattern, whole, at, &match);) {
        const size_t start = (size_t)(match.groups[0].start - name);
        memset(name + start, MASK, match.groups[0].length);
        at = start + match.groups[0].length;
    }
}

/* Branch names often spell 1.4 as 1-4, so any separator stands for any other. */
static void mask_spelling(char *name, const char *spelling)
{
    const size_t length = strlen(spelling);

    for (char *at = name; length > 0 && *at; at++) {
        size_t same = 0;
        while (same < length && at[same] &&
               (at[same] == g_ascii_tolower(spelling[same]) ||
                (strchr("-_./", at[same]) && strchr("-_./", spelling[same]))))
            same++;
        if (same == length && !g_ascii_isdigit(at[length]) &&
            (at == name || !g_ascii_isdigit(at[-1])))
            memset(at, MASK, length);
    }
}

static char *masked_name(const char *head, const char *base)
{
    static FixedPattern version = {.source = "v?(?:\\d++|@++)(?:\\.(?:\\d++|x))++|v@|(?<![a-z])"
                                             "v\\d++|(?<![a-z])cp3\\d\\d?t?(?![0-9])(?![-_]@)"};
    static FixedPattern date = {.source = "(?<![0-9a-z])20\\d\\d(?:-[01]\\d(?:-[0-3]\\d)?|"
                                          "[01]\\d[0-3]\\d)(?![0-9a-z])"};
    char *name = g_ascii_strdown(head, (gssize)strnlen(head, MAX_HEAD));

    mask_spelling(name, base);
    mask_spelling(name, base + strcspn(base, "0123456789"));
    mask(name, pattern_fixed(&version));
    mask(name, pattern_fixed(&date));
    return name;
}

/* `part` is of `head`. Seven characters or more in one word are a hash. */
static void add_findings(Reading *reading, const char *head, Span part, Meaning meaning)
{
    static FixedPattern word = {.source = "(?i)^([0-9a-f]{7,}+)$|\\d++"};
    PatternMatch match;

    for (size_t at = 0; pattern_find(pattern_fixed(&word), part, at, &match);
         at = (size_t)(span_end(match.groups[0]) - part.start)) {
        Finding finding = {.meaning = meaning, .site = SITE_HEAD, .sentence = span_of(head)};

        finding.target = (Target){.text = match.groups[0], .sha = match.groups[1]};
        if (!finding.target.sha.start)
            finding.target.number = target_number(match.groups[0]);
        g_array_append_val(reading->findings, finding);
    }
}

void head_read(Reading *reading, const char *head)
{
    static FixedPattern announcement = {
        .source = "^(?!revert|dependabot|renovate).*?(?<![a-z])" CARRY "(?![a-z])"};
    g_autofree char *name = masked_name(head, reading->home.base);
    PatternMatch match;

    reading->announced |= pattern_in(&announcement, span_of(name), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++) {
        if (!pattern_in(&conventions[i].name, span_of(name), &match))
            continue;
        const Span part = {head + (match.groups[1].start - name), match.groups[1].length};
        add_findings(reading, head, part, conventions[i].meaning);
        return;
    }
}
