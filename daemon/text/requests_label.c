#include "text/requests_label.h"

#include <string.h>

#include "text/pattern.h"

typedef enum {
    SAYS_BACKPORT = 1 << 0,
    SAYS_PICK = 1 << 1,   /* about backports only when it is asked for: needs-pick */
    SAYS_TARGET = 1 << 2, /* about backports only beside a branch */
    SAYS_WANTED = 1 << 3,
    SAYS_UNDER_WAY = 1 << 4, /* in progress, or failed */
    SAYS_SETTLED = 1 << 5,   /* done */
    SAYS_ALL = 1 << 6,
    SAYS_WAITING = 1 << 7, /* under way beside a branch, and else a request */
    SAYS_PREVIOUS = 1 << 8,
    SAYS_NOTHING = 1 << 9,
    SAYS_REFUSED = 1 << 10,
    SAYS_FORWARD = 1 << 11,
    SAYS_NOMINATED = 1 << 12,
    SAYS_ELSEWHERE = 1 << 13, /* other labels name the lines */
} WordClass;

#define GAP "[^a-z0-9]*"
#define BACKPORT "(?:back" GAP "port|cherry" GAP "pick)"
#define WORDS(alternatives)                                                                        \
    {                                                                                              \
        .source = "(?i)\\G(?:" alternatives ")(?![a-z0-9])"                                        \
    }

/* The first row that matches at the start of a word gives its meaning. */
static struct {
    FixedPattern words;
    WordClass meaning;
} VOCABULARY[] = {
    {WORDS("(?:be|needs?)" GAP "(?:" BACKPORT "|pick)ed"), SAYS_BACKPORT | SAYS_WANTED},
    {WORDS("(?:needs?|to)?" BACKPORT "(?:s|ing|able)?(?:to|needed)?"), SAYS_BACKPORT},
    {{.source = "(?i)\\G" BACKPORT "(?=v?\\d)"}, SAYS_BACKPORT},
    {WORDS("(?:forward|fwd)" GAP "ported"), SAYS_SETTLED},
    {WORDS("(?:forward|fwd)" GAP "port"), SAYS_FORWARD},
    {WORDS("bp|cp|pick|port(?=" GAP "to)"), SAYS_PICK},
    {WORDS("nominated"), SAYS_TARGET | SAYS_NOMINATED},
    {WORDS("target|lts" GAP "watch|(?:merge|land)(?=" GAP "(?:to|into|on))"), SAYS_TARGET},
    {WORDS("in" GAP "flight"), SAYS_TARGET | SAYS_UNDER_WAY},
    {WORDS("all(?:" GAP "open)?|active|supported|maintained"), SAYS_ALL},
    {WORDS("(?:prev|previous|current)" GAP "minor"), SAYS_NOTHING}, /* the default branch's */
    {WORDS("(?:prev|previous)(?!" GAP "major)"), SAYS_PREVIOUS},
    {WORDS("pending|requested|awaiting|waiting"), SAYS_WANTED | SAYS_WAITING},
    {WORDS("in" GAP "(?:progress|review)|open|opened|started|queued|wip|blocked|"
           "failed|failure|error|conflicts?|manual|manually|missing"),
     SAYS_UNDER_WAY},
    {WORDS("(?:" BACKPORT "|pick)ed|done|completed?|finished|handled|merged|landed|created|"
           "has|included|exists|released|removed|reverted|success|successful|succeeded"),
     SAYS_SETTLED},
    {WORDS("no|false|not|non|none|never|(?:do|wo|ca)n\\W{0,3}t|cannot|skip|skipped|ignored?|"
           "excluded?|"
           "exempt|declined|denied|rejected|cancell?ed|unneeded|unnecessary|wontfix|n/a|na"),
     SAYS_REFUSED},
    {WORDS("(?<=[:/])versions?$"), SAYS_ELSEWHERE},
    {WORDS("needs?|needed|requires?|required|request|must|should|please|wanted|to-?do|to|"
           "yes|true|ok|candidate|potential|proposed|suggested|consider|approved|accepted|review|"
           "ready"),
     SAYS_WANTED},
    {WORDS("a|the|for|into|onto|on|in|be|me|this|it|still|auto|automatic|automated"), SAYS_NOTHING},
    /* A group of labels: kind/backport, but not backport-action. */
    {WORDS("(?:pr|kind|type|status|state|action|flag|triage|s|t)(?=[^a-z0-9]+[a-z])"),
     SAYS_NOTHING},
};

typedef struct {
    unsigned meanings;
    Span unknown;             /* from the first word outside the vocabulary to the last */
    unsigned meanings_within; /* of the words inside that stretch */
} LabelWords;

static bool is_word_character(const char *at)
{
    return g_unichar_isalnum(g_utf8_get_char(at));
}

/* 0 for a word outside the vocabulary. Moves `at` past what it read. */
static unsigned read_word(Span text, const char **at)
{
    PatternMatch match;

    for (size_t i = 0; i < G_N_ELEMENTS(VOCABULARY); i++) {
        const Pattern *words = pattern_fixed(&VOCABULARY[i].words);
        if (pattern_find(words, text, (size_t)(*at - text.start), &match)) {
            *at = span_end(match.groups[0]);
            return VOCABULARY[i].meaning;
        }
    }
    while (*at < span_end(text) && is_word_character(*at))
        *at = g_utf8_next_char(*at);
    return 0;
}

static LabelWords read_words(Span text)
{
    LabelWords words = {0};
    unsigned since_unknown = 0;

    for (const char *at = text.start; at < span_end(text);) {
        const char *word = at;
        if (!is_word_character(at)) {
            at = g_utf8_next_char(at);
            continue;
        }

        const unsigned meaning = read_word(text, &at);
        if (!meaning) {
            words.unknown = span_between(words.unknown.start ? words.unknown.start : word, at);
            words.meanings_within |= since_unknown;
        }
        words.meanings |= meaning;
        since_unknown |= words.unknown.start ? meaning : 0;
    }
    return words;
}

/* A branch's name may hold words of the vocabulary (release/no-gil), so the names that we know are
 * tried first. */
static bool read_around(const char *label, const char *branch, LabelWords *out)
{
    const char *start = strcasestr(label, branch);
    if (!start)
        return false;

    const char *end = start + strlen(branch);
    if ((start > label && g_ascii_isalnum(start[-1])) || g_ascii_isalnum(*end))
        return false;

    const LabelWords before = read_words(span_between(label, start));
    const LabelWords after = read_words(span_of(end));
    *out = (LabelWords){before.meanings | after.meanings, span_between(start, end), 0};
    return !before.unknown.start && !after.unknown.start &&
           (out->meanings & (SAYS_BACKPORT | SAYS_PICK | SAYS_TARGET));
}

static void try_branch(const char *label, const char *branch, LabelWords *best)
{
    LabelWords words;

    if (read_around(label, branch, &words) && words.unknown.length > best->unknown.length)
        *best = words;
}

static LabelWords read_label(const RequestScope *scope, const char *label)
{
    const LabelWords plain = read_words(span_of(label));
    LabelWords best = {0};

    for (size_t i = 0; i < scope->n_lines; i++)
        try_branch(label, scope->lines[i].name, &best);
    /* Someone's branch "review" does not change what backport/review means. */
    for (const char *const *other = scope->other_branches; other && *other; other++)
        if (plain.unknown.start && strlen(*other) > plain.unknown.length)
            try_branch(label, *other, &best);
    return best.unknown.start ? best : plain;
}

/* A group that we do not know may lead a plain request (ci/backport-1.4, process/needs-backport),
 * but area/backport is a topic. */
static LabelWords read_grouped_label(const RequestScope *scope, const char *label)
{
    static FixedPattern group = {.source = "(?i)^\\W*([a-z]+) *[:/\\]](?=.*" BACKPORT ")"};
    const LabelWords whole = read_label(scope, label);
    PatternMatch match;

    if (!pattern_in(&group, span_of(label), &match) || whole.unknown.start != match.groups[1].start)
        return whole;

    g_autofree char *name = span_dup(match.groups[1]);
    for (size_t i = 0; i < scope->n_lines; i++)
        if (g_ascii_strcasecmp(scope->lines[i].name, name) == 0)
            return whole;

    const LabelWords rest = read_label(scope, span_end(match.groups[0]));
    return rest.unknown.start || (rest.meanings & SAYS_WANTED) ? rest : whole;
}

static LabelKind kind_of(const LabelWords *words)
{
    static FixedPattern branch = {.source = "(?i)\\S branch$"};
    /* "Request for 202405 Branch" */
    const bool wants_branch = (words->meanings & SAYS_WANTED) && words->unknown.start &&
                              pattern_in(&branch, words->unknown, NULL);
    const unsigned says = words->meanings | (wants_branch ? SAYS_TARGET : 0);
    const bool is_backport = (says & SAYS_BACKPORT) || ((says & SAYS_PICK) && (says & SAYS_WANTED));

    if (says & SAYS_SETTLED)
        return LABEL_SETTLED;
    if (says & SAYS_FORWARD)
        return says & SAYS_REFUSED ? LABEL_SETTLED : LABEL_FORWARD;
    if (!(says & (SAYS_BACKPORT | SAYS_PICK | SAYS_TARGET)) || (says & SAYS_ELSEWHERE))
        return LABEL_OTHER;
    if (says & SAYS_REFUSED)
        return words->meanings_within & SAYS_REFUSED ? LABEL_OTHER : LABEL_REFUSED;
    if (words->meanings_within & SAYS_BACKPORT)
        return LABEL_OTHER;
    if (words->unknown.start && (says & (SAYS_UNDER_WAY | SAYS_WAITING)))
        return LABEL_UNDER_WAY;
    /* A bare backport-failed stands beside the request that names the branch. */
    if ((says & SAYS_UNDER_WAY) && !(says & SAYS_WANTED))
        return LABEL_SETTLED;
    return is_backport ? LABEL_REQUEST : LABEL_IF_NAMED;
}

LabelReading label_read(const RequestScope *scope, const char *label)
{
    /* An emoji's code, or one that sorts the labels: "9.needs: port to stable",
     * "A4-needs-backport". */
    static FixedPattern ornament = {.source = "(?i)(?:^|(?<= )):[a-z_]+:(?= |$)|^\\d+\\.(?= "
                                              "?[a-z]{2})|^(?!v)[a-z]\\d\\d?-(?=[a-z]{2})"};
    static FixedPattern needed = {.source = "(?i)(?<!no\\W|not\\W)\\b(?:needs?|requires?|must)" GAP
                                            "(?:an?\\W|be\\W)?" BACKPORT
                                            "(?:ed|ing|s)?(?![a-z])|(?<!no\\W)" BACKPORT GAP
                                            "(?:needed|required)"};
    g_autofree char *text = g_utf8_make_valid(label, -1);
    PatternMatch match;

    while (pattern_in(&ornament, span_of(text), &match))
        memset(text + (match.groups[0].start - text), ' ', match.groups[0].length);

    const LabelWords words = read_grouped_label(scope, text);
    const RequestEffect unnamed = words.meanings & SAYS_ALL        ? EFFECT_BACKPORT
                                  : words.meanings & SAYS_PREVIOUS ? EFFECT_IF_PREVIOUS
                                                                   : EFFECT_IF_NEWEST;
    return (LabelReading){kind_of(&words),
                          words.meanings & SAYS_BACKPORT,
                          pattern_in(&needed, span_of(text), NULL),
                          words.meanings & (SAYS_BACKPORT | SAYS_NOMINATED),
                          unnamed,
                          span_dup(words.unknown)};
}

void label_reading_clear(LabelReading *reading)
{
    g_clear_pointer(&reading->names, g_free);
}
