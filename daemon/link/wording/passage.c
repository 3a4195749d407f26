#include "link/wording/passage.h"

#include <string.h>

#include "link/references.h"
#include "link/wording/conventions.h"
#include "link/wording/sentence.h"
#include "link/wording/vocabulary.h"

enum {
    MAX_HEADING = 300, /* of a longer line, only the end introduces a list */
};

typedef struct {
    Meaning meaning;
    FixedPattern words;
} Heading;

// clang-format off
#define HEADING(meaning, wording) {MEANS_##meaning, {.source = "(?i)" wording}}

/* What the line above a list says of its items. The first row that matches decides. */
static Heading headings[] = {
    HEADING(LEFT_OUT, "(?:\\b|(?=n't))(?:(?:not|n't|never|non)[ -](?:yet |be |been )*(?:" CARRY "|" MOVE "|in\\b|part|needed|done)|"
        "skip\\w*|dropped|omitted|exclud\\w+|left (?:out|for)|deferred|postponed|pending|to ?do|later|"
        "needs? (?:a manual|manual|more|work)|intervention|candidates?|out of scope|rejected|held|failed to)\\b"),
    HEADING(ASIDE, "\\b" CARRY " (?:notes?|conflicts?|problems?|steps)\\b|\\b(?:affected|failing)\\b"),
    HEADING(CARRIES, "^\\W*(?:this (?:\\w+ ){0,3})?(?:manual(?:ly)? )?" CARRY "\\b(?! (?:already|needed|required)|.*\\bother (?:branch|version|release|line))"),
    HEADING(LEFT_OUT, "\\b(?:remaining|still|outstanding|waiting|(?:will|should|to) be " CARRY ")\\b"),
    HEADING(ASIDE, "\\b(?:already|previous(?:ly)?|earlier|other (?:" CARRY "|branch\\w*|versions?|releases?|lines?)|related|see also|references?|depends|"
        "dependencies:|blocked|supersedes|replaces|context|background|since|separately|next)\\b|^\\W*see\\W*$"),
    HEADING(REVERTS, "^\\W*(?:this (?:pr |commit )?)?reverts?(?: the| these| following| " CHANGE ")*\\W*$"),
    HEADING(CARRIES, "\\b" CARRY "\\b|\\b(?:original|source|upstream|" TRUNK ") " CHANGE "(?: \\(.*\\))?\\W*$"),
    HEADING(FIXES, "^\\W*(?:fixes|closes|resolves)\\W*$|\\bissues?\\b"),
    HEADING(ASIDE, "\\b(?:change ?log|release notes?|what's changed|(?:patch|minor|major) changes|bug fixes|features|history)\\b"),
    HEADING(CARRIES_IMPLIED, "^\\W*(?:this (?:\\w+ )?|it |also )*" MOVE "\\b|\\b(?:included|picked|ported|rollup|from " TRUNK ")\\b"),
    HEADING(CARRIES_GUESSED, "^\\W*(?:prs|pull requests)\\W*$"),
};

/* "backports.zstd" and "backport-action" are software, and "the backport label" is not one. */
static FixedPattern announcement = {.source =
    "(?i)^\\W*" REVERT "(*COMMIT)(*F)|🍒|(?<![\\w/.-])(?<!not a )(?<!no )(?<!how to )(?:auto-?)?" CARRY "(?![\\w/]|[.-][a-z])"
    "(?! (?:labels?|bots?|actions?|workflows?|scripts?|tool\\w*|branch|polic\\w+|process|config\\w*|jobs?|required|guide\\w*|docs?)\\b)"};
static FixedPattern own_announcement = {.source =
    "(?im)^\\W{0,4}(?:this (?:pr )?(?:is (?:the )?)?)?(?:an? )?(?:(?!the|no)\\w++ )?" CARRY "(?:[.,:]| (?:of|to|for|from|it|this|by hand|manually)\\b)|"
    "\\bby hand\\b|\\bmanual(?:ly)? " CARRY "|\\b" CARRY " (?:it )?manually|\\bthis " CARRY "\\b|\\bmanual one\\b|\\bit manually|"
    "\\b(?:so|hence|therefore|am|'m|are|'re) " CARRY "|\\b(?:do(?:es|ing)?|appl(?:y|ies|ying)) the same\\b|\\bhere it is\\b|\\b(?:clean|straight) " CARRY "|^\\W*(?:backports|cherry-picks)\\W*$"};
static FixedPattern release_title = {.source =
    "(?i)^(?:\\[[^\\]]*+\\] ?|[\\w()./-]++: )*(?:(?:prepar\\w+|cut|tag|bump|update|for|the|to|patch|version|packages|release|"
    "notes|changelog|prep|v?\\d[\\w.-]*+|\\([^()]*+\\))(?: |$))++$"};
static FixedPattern changelog_title = {.source = "(?i)\\b(?:changelog|release notes)\\b"};
static FixedPattern partial_statement = {.source =
    "(?i)(?<!not a )\\b(?:partial(?:ly)?|minimal|reduced|trimmed) " CARRY "|[(\\[]partial[)\\]]|\\b" CARRY "(?: of)? only the\\b|"
    "\\bonly the [\\w ./-]{1,60} (?:is|are|was|were) (?:" CARRY "|included|taken)"};
static FixedPattern copy_marker = {.source =
    "(?i)\\boriginal (?:pr |pull request |commit )?(?:message|description|body|text)\\W*(?:follows|below)?\\W*$|"
    "\\b(?:copied|description|text) (?:from|of) (?:the )?(?:body of the )?(?:original|source)\\b"};
static FixedPattern rule = {.source = "^ *+(?:-{3,}+|_{3,}+|={3,}+) *+$"};
/* The groups are the indentation, the bullet and the checkbox. */
static FixedPattern item_start = {.source = "^( *+)(?:([-*+] |\\d{1,3}[.)] |\\|) *+)?(?:\\[([ xX])\\] *+)?"};
static FixedPattern opens_with_target = {.source = "(?i)^(?:pr ?)?(?:[\\w./-]{0,140}+#\\d|https?://|gh-\\d|[0-9a-f]{7,}+\\b)"};
/* In a backport, such a heading sorts its sources. */
static FixedPattern kind_of_change = {.source = "(?i)^\\W*(?:(?:bug ?)?fixes|features)\\W*$"};
static FixedPattern only_target = {.source = "^(?:#\\d++|https?://\\S++)$"};
/* An earlier backport with its own number, as `git log` and generated release notes show it. */
static FixedPattern logged_backport = {.source =
    "(?i)^.{0,200}?\\b" CARRY "(?: of)?(?: pr)? #\\d.{0,300}(?: \\(#\\d++\\)| by @\\S++ in \\S++)$"};
static FixedPattern sentence_end = {.source = "(?<!e\\.g|i\\.e|\\bvs|\\b[nN]o|\\bincl|\\b[oO]rig|\\bcf|\\.\\.)(?:[.!?]|;(?! #\\d++(?:[;.]|$))) ++|\"[^\"]{0,200}+\"(*SKIP)(*F)"};
// clang-format on

/* The list that the lines are in. */
typedef struct {
    Span heading;    /* at the top of the text it has no start */
    bool classified; /* most headings have no target below them, so `meaning` is found late */
    Meaning meaning;
    guint first;  /* the index of its first finding */
    size_t depth; /* of the last item that named something: deeper ones are notes on it */
} List;

static List list_under(const Reading *reading, Span heading)
{
    const size_t length = MIN(heading.length, MAX_HEADING);

    return (List){.heading = {span_end(heading) - length, length},
                  .first = reading->findings->len,
                  .depth = G_MAXSIZE};
}

static Span last_sentence(Span line)
{
    Match match;

    while (pattern_in(&sentence_end, line, &match) && span_end(match.groups[0]) < span_end(line))
        line = span_between(span_end(match.groups[0]), span_end(line));
    return line;
}

static Meaning heading_meaning(List *list)
{
    if (list->classified)
        return list->meaning;

    static FixedPattern relative_clause = {.source = ", (?:which|as|since|because) "};
    Span words = last_sentence(list->heading);
    Match clause;

    if (pattern_in(&relative_clause, words, &clause))
        words = span_between(words.start, clause.groups[0].start);
    list->classified = true;
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        if (pattern_in(&headings[i].words, words, NULL))
            return list->meaning = headings[i].meaning;
    return list->meaning = MEANS_NOTHING;
}

/* A list of what the branch already has claims nothing, whatever its items say. */
static void recognise_log(const Reading *reading, List *list, Span item)
{
    if (heading_meaning(list) != MEANS_NOTHING || !pattern_in(&logged_backport, item, NULL))
        return;
    list->meaning = MEANS_ASIDE;
    for (guint i = list->first; i < reading->findings->len; i++)
        if (meaning_is_claim(reading_at(reading, i)->meaning))
            reading_at(reading, i)->meaning = MEANS_ASIDE;
}

static Meaning item_meaning(const Reading *reading, bool in_commit, List *list, Span checkbox,
                            Span item)
{
    recognise_log(reading, list, item);

    const Meaning heading = heading_meaning(list);
    if ((checkbox.start && *checkbox.start == ' ') || reading->changelog)
        return MEANS_ASIDE;
    /* A tick outweighs its heading: lists are sorted once, and ticked as the work is done. */
    if (checkbox.start && reading->announced && heading != MEANS_ASIDE && heading != MEANS_FIXES)
        return heading == MEANS_CARRIES                     ? MEANS_CARRIES
               : pattern_in(&opens_with_target, item, NULL) ? MEANS_CARRIES_IMPLIED
                                                            : MEANS_CARRIES_GUESSED;
    if (reading->announced && list->heading.start &&
        pattern_in(&kind_of_change, list->heading, NULL))
        return MEANS_CARRIES_GUESSED;
    if (heading == MEANS_CARRIES_IMPLIED && (reading->release || in_commit))
        return MEANS_ASIDE;
    if (heading != MEANS_NOTHING)
        return heading;
    if (reading->announced || (!list->heading.start && pattern_in(&only_target, item, NULL)))
        return MEANS_CARRIES_GUESSED;
    return reading->release ? MEANS_ASIDE : MEANS_NOTHING;
}

static void read_sentences(Reading *reading, Setting *setting, Span line)
{
    Match match;

    while (pattern_in(&sentence_end, line, &match)) {
        sentence_read(reading, setting, span_between(line.start, match.groups[0].start + 1));
        line = span_between(span_end(match.groups[0]), span_end(line));
        if (setting->listed != MEANS_ASIDE && setting->listed != MEANS_LEFT_OUT)
            setting->listed = MEANS_NOTHING;
    }
    sentence_read(reading, setting, line);
}

static void read_line(Reading *reading, Setting *setting, List *list, Span line)
{
    Match start;

    if (!pattern_in(&item_start, line, &start))
        return;

    const size_t depth = start.groups[1].length;
    const Span words = span_between(span_end(start.groups[0]), span_end(line));
    const bool is_item = start.groups[2].start || start.groups[3].start ||
                         pattern_in(&opens_with_target, words, NULL);
    const guint before = reading->findings->len;

    if (words.length == 0)
        return;
    if (targets_may_be_in(words)) {
        setting->listed =
            is_item && depth <= list->depth
                ? item_meaning(reading, setting->site == SITE_COMMIT, list, start.groups[3], words)
                : MEANS_NOTHING;
        read_sentences(reading, setting, words);
    }

    const bool named = reading->findings->len > before;
    const bool introduces = span_end(words)[-1] == ':';
    if (is_item && named) {
        list->depth = MIN(list->depth, depth + 1);
    } else if (named && !introduces) {
        *list = list_under(reading, (Span){line.start, 0});
    } else if ((!is_item && depth <= list->depth) || (introduces && depth < list->depth)) {
        *list = list_under(reading, words);
    }
}

static Span trim_end(Span line)
{
    while (line.length > 0 && g_ascii_isspace(span_end(line)[-1]))
        line.length--;
    return line;
}

static bool has_claim(const Reading *reading)
{
    for (guint i = 0; i < reading->findings->len; i++)
        if (reading_at(reading, i)->meaning == MEANS_CARRIES)
            return true;
    return false;
}

void passage_read_body(Reading *reading, ReferenceSite site, Span prose)
{
    Setting setting = {.site = site,
                       .places = site == SITE_COMMIT ? IN_COMMIT : IN_BODY,
                       .room = REFERENCES_MAX_PER_TEXT};
    List list = {.classified = true, .first = reading->findings->len, .depth = G_MAXSIZE};
    bool copy_seen = false;

    if (reading->may_claim) {
        reading->announced |= pattern_in(&own_announcement, prose, NULL);
        reading->says_partial |= pattern_in(&partial_statement, prose, NULL);
    }
    for (const char *at = prose.start; at < span_end(prose) && setting.room > 0;) {
        const char *end = strchrnul(at, '\n');
        const Span line = trim_end(span_between(at, end));

        at = end + 1;
        if (pattern_in(&rule, line, NULL)) {
            setting.section++;
            continue;
        }
        read_line(reading, &setting, &list, line);
        /* Where no claim precedes the copy, it must follow it. */
        if (reading->may_claim && !copy_seen && pattern_in(&copy_marker, line, NULL)) {
            copy_seen = true;
            setting.copied |= has_claim(reading);
        }
    }
}

void passage_read_title(Reading *reading, ReferenceSite site, Span title)
{
    Setting setting = {.site = site,
                       .places = IN_TITLE | (site == SITE_COMMIT ? IN_COMMIT : 0),
                       .room = REFERENCES_MAX_PER_TEXT};

    if (reading->may_claim) {
        reading->announced |= pattern_in(&announcement, title, NULL);
        reading->changelog = !reading->announced && pattern_in(&changelog_title, title, NULL);
        reading->release = pattern_in(&release_title, title, NULL);
        reading->says_partial |= pattern_in(&partial_statement, title, NULL);
    }
    sentence_read(reading, &setting, trim_end(title));
}
