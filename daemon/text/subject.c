#include "text/subject.h"

#include <string.h>

#include "text/grammar/markup.h"
#include "text/grammar/vocabulary.h"
#include "text/references.h"

enum {
    MAX_LAYERS = 12, /* of tags and formulas around one title */
};

// clang-format off
#define NUMBER "(?:(?:pr ?)?(?:[\\w.-]++/[\\w.-]++)?#|gh-|pr ?)\\d++"
#define NUMBERS NUMBER "(?:(?:[ ,&+]|and)++" NUMBER ")*+"
/* Narrower than the grammar's BRANCH: "utf8: " and "[s390x]" belong to the title. */
#define LINE \
    "(?:(?:(?:release|stable|branch|rel|maint\\w*|lts|support|hotfix)[-/_ ]?v?\\d|v\\d|" \
    "(?:[a-z]++[-/])?v?\\d++[._-][\\dx])[\\w./-]*+|stable|beta|lts)"
#define TO_LINE "(?:to|into|onto|on|for) (?:the )?(?:branch \\S+?|" LINE ")(?: branch)?"
#define KIND "(?:(?:manual|partial|automated|automatic|auto)(?:ly)?[- ])?" CARRY
/* What is in the brackets. */
#define TAG \
    "(?:" LINE "|" TO_LINE "|[\\w.-]++ v\\d[\\w.]*+|(?:copy |from )?" NUMBERS "|" \
    "(?:" LINE "[ :/-]++)?(?:" NUMBERS "(?:/\\w++)? )?" KIND "(?:[ :/-][^()\\[\\]]*+)?|" \
    "partial|wip|(?:no|skip)[- ]ci|ci[- ]skip)"
#define LAYER(wording) {.source = "^(?:" wording ")$"}

/* Each row takes off one layer: its group is what was inside. */
static FixedPattern layers[] = {
    /* X (#12), X (backport #12) */
    LAYER("(.*?) ?[(\\[]" TAG "[)\\]]"),
    /* [1.4] X, [Backport 1.4] X */
    LAYER("[(\\[]" TAG "[)\\]][ :-]*+(.*)"),
    /* release-1.4: X */
    LAYER(LINE "(?: " KIND ")?(?::| -| \\|) (.*)"),
    /* Backport PR #12 on branch 1.4 (X) */
    LAYER("(?:\\W++ )?(?:" KIND "|pick) " NUMBERS "(?: " TO_LINE ")? \\((.*)\\)(?: " TO_LINE ")?"),
    /* Backport #12 to 1.4: X */
    LAYER(KIND "(?: of)? ?(?:" NUMBERS ")?(?: ?" TO_LINE "| ?" LINE ")?(?:(?::| -) (.*))?"),
    /* Backport of X into 1.4 */
    LAYER(KIND "(?: of)? (?:" NUMBERS " )?(.*?)(?: " TO_LINE "| into \\S++)?"),
    /* X - backport to 1.4 */
    LAYER("(.*?)(?: -|,) " KIND "(?: of)?(?: " NUMBERS ")?(?: " TO_LINE ")?"),
    /* #12, which leaves nothing */
    LAYER(NUMBERS "|\\d++"),
    /* "X" */
    LAYER("\"(.*)\""),
    /* X. */
    LAYER("(.*[^.])\\."),
};

/* The title that is undone or redone. If it is quoted, a scope may lead and a reason follow. */
#define UNDOING(verbs) \
    {.source = "^(?:[a-z]++(?:\\([^()]*+\\))?: (?=\\w++ \"))?" \
               "(?|(?:" verbs ")(?: of)?:? \"(.*)\"[^\"]*+|" \
               "(?:" verbs ")(?:\\([^()]*+\\))?:? (.+)|\\[(?:" verbs ")\\] ?(.+))$"}

static FixedPattern revert = UNDOING("reverts?|back out");
static FixedPattern reland = UNDOING("re-?land|re-?apply|un-?revert|re-?submit|roll forward");
// clang-format on

static Span trim(Span text)
{
    while (text.length > 0 && *text.start == ' ')
        text = span_between(text.start + 1, span_end(text));
    while (text.length > 0 && span_end(text)[-1] == ' ')
        text.length--;
    return text;
}

static bool peel(Span *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        PatternMatch match;
        if (pattern_in(&layers[i], *text, &match)) {
            *text = match.groups[1].start ? trim(match.groups[1]) : span_of("");
            return true;
        }
    }
    return false;
}

static char *key_of_folded(Span text)
{
    text = trim(text);
    for (int layer = 0; layer < MAX_LAYERS && peel(&text); layer++)
        continue;
    return span_dup(text);
}

char *subject_key(const char *title)
{
    static FixedPattern spaces = {.source = "\\s{2,}"};
    static FixedPattern backticks = {.source = "`"};
    /* CPython's tool respells the numbers in a title. */
    static FixedPattern respelled = {.source = "\\bgh-(?=\\d)"};
    const size_t length = MIN(strcspn(title, "\r\n"), REFERENCES_MAX_TITLE_BYTES);
    g_autofree char *valid = g_utf8_make_valid(title, (gssize)length);
    g_autofree char *folded =
        g_str_is_ascii(valid) ? g_ascii_strdown(valid, -1) : g_utf8_casefold(valid, -1);
    g_autoptr(GString) line = g_string_new(folded);

    markup_plain_characters(line);
    pattern_replace(pattern_fixed(&backticks), line, "");
    pattern_replace(pattern_fixed(&spaces), line, " ");
    pattern_replace(pattern_fixed(&respelled), line, "#");
    return key_of_folded((Span){line->str, line->len});
}

static char *inner_key(FixedPattern *wrapper, const char *key)
{
    PatternMatch match;

    if (!pattern_in(wrapper, span_of(key), &match))
        return NULL;

    g_autofree char *inner = key_of_folded(match.groups[1]);
    return *inner ? g_steal_pointer(&inner) : NULL;
}

char *subject_reverted_key(const char *key)
{
    return inner_key(&revert, key);
}

char *subject_relanded_key(const char *key)
{
    g_autofree char *reverted = inner_key(&revert, key);

    return reverted ? inner_key(&revert, reverted) : inner_key(&reland, key);
}

bool subject_is_release_chore(const char *key)
{
    // clang-format off
/* In "changelog parsing" or "release the lock", the word is not what the change is about. */
#define ALONE \
    "\\b(?! (?!(?:for|to|of|in|and|with|entry|entries|notes|version|bump|candidate)\\b)[a-z]{2})"
    static FixedPattern chore = {.source =
        "^(?:[\\w-]++(?:\\([^()]*+\\))?: )?(?:"
        /* v1.4.2; Release 1.4.2; Prepare for the 1.4.2 release; Start version 1.4.3 */
        "(?:(?:prep|prepare|preparing|start|begin|cut|tag|finalize|for|the|release|version) )*+"
        "v?\\d++\\.\\d++\\S*+(?: (?:release|development|final))?$|"
        /* Prepare the next release; Post-release version bump; Bumped version for 1.4.2 */
        "(?:prep|prepare|preparing) (?:\\S++ ){0,3}release" ALONE "|"
        "post[- ]release\\b|pre[- ]release" ALONE "|"
        "(?:bump|bumped|update|updated|set|increment)(?: the| project| package| patch| minor)*+ "
        "version(?: number)?(?: (?:to|for|in|after|again)\\b.*+)?$|version bump\\b|bump to v?\\d|"
        /* Update the changelog; Added release date for 1.4.2 */
        "(?:\\S++ ){0,3}(?:changelog|release notes?|release date)" ALONE ")"};
    // clang-format on

    return pattern_in(&chore, span_of(key), NULL);
}

bool subject_sets_a_version(const char *key)
{
    static FixedPattern wording = {.source = "\\bbump|\\b(?:updat|upgrad|set|prep|start|releas)\\w*"
                                             "+ .*(?:version|release|\\d\\.\\d)"};

    return pattern_in(&wording, span_of(key), NULL);
}

Version subject_bumped_version(const char *key)
{
    static FixedPattern bump = {
        .source = "^(?:bump|update|set)\\w*+ .*\\b(?:to|for) v?(\\d++(?:\\.\\d++)*+)"};
    PatternMatch match;
    g_autofree char *number =
        pattern_in(&bump, span_of(key), &match) ? span_dup(match.groups[1]) : NULL;

    return number ? version_of_tag(number) : (Version){0};
}

bool subject_updates_something(const char *key)
{
    static FixedPattern update = {
        .source = "^(?:\\S++(?<=:) )*(?:(?:bump|updat|upgrad|uplift)\\w*+ (?:\\S++ ){0,3}?"
                  "(?:(?:from|to) )?\\S*|(?:vendor|\\S*deps\\)?):.*)\\d\\.\\d"};

    return pattern_in(&update, span_of(key), NULL);
}

char *subject_updated_dependency(const char *key, Version *version)
{
    static FixedPattern update = {
        .source = "^(?:[\\w-]++(?:\\([^()]*+\\))?: )?(?:bump|update|upgrade) "
                  "(?:dependency |module )?(\\S++)(?: from \\S++)? to v?(\\d++(?:\\.\\d++)*+)"
                  "( in \\S++)?(?: \\[security\\])?$"};
    PatternMatch match;

    if (!pattern_in(&update, span_of(key), &match))
        return NULL;

    g_autofree char *name = span_dup(match.groups[1]), *number = span_dup(match.groups[2]);
    g_autofree char *folder = span_dup(match.groups[3]);
    *version = version_of_tag(number);
    return version->n_parts ? g_strconcat(name, folder, NULL) : NULL;
}

static int compare_words(const void *a, const void *b)
{
    const guint left = *(const guint *)a, right = *(const guint *)b;

    return (left > right) - (left < right);
}

GArray *subject_words(const char *key)
{
    static FixedPattern word = {
        .source = "\\b(?:an?|the|of|to|in|on|for|and|or|with|from|by|at|is|be|when|fix(?:e[sd])?|"
                  "feat|chore)\\b(*SKIP)(*F)|(?:[\\w\\x80-\\xff]|(?<=\\d)\\.(?=\\d))++"};
    GArray *words = g_array_new(FALSE, FALSE, sizeof(guint));
    const Span text = span_of(key);
    PatternMatch match;

    for (size_t at = 0; pattern_find(pattern_fixed(&word), text, at, &match);
         at = (size_t)(span_end(match.groups[0]) - key)) {
        g_autofree char *letters = span_dup(match.groups[0]);
        const guint hash = g_str_hash(letters);

        if (!g_array_binary_search(words, &hash, compare_words, NULL))
            g_array_sort(g_array_append_val(words, hash), compare_words);
    }
    return words;
}

double subject_similarity(GArray *words, GArray *others)
{
    guint shared = 0;

    for (guint i = 0; i < words->len; i++)
        if (g_array_binary_search(others, &g_array_index(words, guint, i), compare_words, NULL))
            shared++;
    return shared ? (double)shared / (words->len + others->len - shared) : 0;
}
