#include "text/grammar/list.h"

#include "text/grammar/vocabulary.h"

enum {
    MAX_HEADING = 300, /* of a longer line, only the end introduces a list */
};

typedef struct {
    Meaning meaning;
    FixedPattern words;
} Heading;

// clang-format off
#define HEADING(meaning, wording) {MEANS_##meaning, {"(?i)" wording, NULL}}

/* The first row that matches decides. */
static Heading headings[] = {
    HEADING(LEFT_OUT, "(?:n't|\\b(?:not|never|non))[ -](?:yet |be |been )*"
                      "(?:" CARRY "|" MOVE "|in|part|needed|done)\\b"),
    HEADING(LEFT_OUT, "\\b(?:skip\\w*|dropped|omitted|exclud\\w+|left (?:out|for)|deferred|held|"
                      "postponed|pending|to ?do|later|needs? (?:a manual|manual|more|work)|"
                      "intervention|candidates?|out of scope|rejected|failed to)\\b"),
    HEADING(ASIDE, "\\b(?:" CARRY " (?:notes?|conflicts?|problems?|steps)|affected|failing|"
                   "(?:other|sibling) (?:" CARRY "|branch\\w*|versions?|releases?|lines?))\\b"),
    HEADING(ASIDE, "^\\W*(?:differences?|deviations?|prerequisite " CARRY ")\\b|"
                   "\\b(?:on|in|by|for) (?:these|the following) " CARRY "\\W*$"),
    /* "Backports the remaining fixes:", but not "Remaining backports:". */
    HEADING(CARRIES, "(?:^\\W*|, (?=this))(?:this (?:\\w+ ){0,3})?(?:manual(?:ly)? )?" CARRY
                     "\\b(?! (?:already|needed|required|since|stack|series|chain))"),
    HEADING(ASIDE, "\\b(?:stack(?:ed)?|series|chain|merge (?:order|first))\\b"),
    HEADING(LEFT_OUT, "\\b(?:remaining|still|outstanding|waiting|"
                      "(?:will|should|to) be " CARRY ")\\b"),
    HEADING(ASIDE, "\\b(?:already|previous(?:ly)?|earlier|related|see also|references?|depends|"
                   "blocked|supersedes|replaces|context|background|since|separately|next)\\b|"
                   "^\\W*(?:see|requires)\\W*$"),
    HEADING(REVERTS, "^\\W*(?:this (?:pr |commit )?)?reverts?"
                     "(?: the| these| following| " CHANGE ")*\\W*$"),
    HEADING(CARRIES, "\\b" CARRY "\\b|"
                     "\\b(?:original|source|" MAIN ") " CHANGE "(?: \\(.*\\))?\\W*$"),
    HEADING(FIXES, "^\\W*(?:fixes|closes|resolves)\\W*$|"
                   "^(?=.*\\b" FIX "\\b).*\\b(?:issues?|bugs)\\b"),
    HEADING(ASIDE, "\\bissues?\\b|\\bbugs\\W*$|"
                   "\\b(?:change ?log|release notes?|what's changed|(?:patch|minor|major) changes|"
                   "bug fixes|features|history)\\b"),
    HEADING(CARRIES_IMPLIED, "^\\W*(?:this (?:\\w+ )?|it |also )*" MOVE "\\b|"
                             "\\b(?:included|picked|ported|rollup|from " MAIN ")\\b"),
    HEADING(CARRIES_GUESSED, "^\\W*(?:prs|pull requests)\\W*$"),
};

#define TARGET "(?:pr ?)?(?:[\\w./-]{0,140}+#\\d++|https?://\\S++|gh-\\d++|[0-9a-f]{7,}+\\b)"

/* A target that is followed by a verb starts a sentence, not an item. */
static FixedPattern opens_with_target = {.source =
    "(?i)^" TARGET "(?! (?:is|was|has|had|will|needs|should|could|can|does|stays)(?:n't)?\\b)"};
static FixedPattern closes_with_target = {.source = "(?i)(?: \\(" TARGET "\\)| - " TARGET ")$"};
static FixedPattern listed_title = {.source = "(?i)^" TARGET "$| \\(" TARGET "\\)$"};
static FixedPattern only_target = {.source = "(?i)^(?!.*#issuecomment)" TARGET "$"};

/* An earlier backport with its own number, as `git log` and generated release notes show it. */
static FixedPattern logged_backport = {.source =
    "(?i)^.{0,200}?\\b" CARRY "(?: of)?(?: pr)? #\\d.{0,300}"
    "(?: \\(#\\d++\\)| by @\\S++ in \\S++)$"};

/* A stack of PRs lists them all, and points at the one in hand: "-> #2", "#2 (this PR)", "2/3:
 * #2". */
static FixedPattern place_in_stack = {.source =
    "(?i)^(?:->|➡|👉|\\d/\\d: )|(?:<-|⬅(?:\xef\xb8\x8f)?|👈|\\(this(?: pr| one)?\\))$"};
// clang-format on

List list_at_top(const Reading *reading, ReferenceSite site)
{
    return (List){.in_commit = site == SITE_COMMIT,
                  .classified = true,
                  .first = reading->findings->len,
                  .depth = G_MAXSIZE};
}

/* Below a colon, "Cap the retries (#1)" is an item too. */
static bool is_unmarked_item(const List *list, Span words)
{
    /* "#1 added the cap, and #2 raised it. This backports the latter." */
    static FixedPattern prose = {.source = "[a-z]\\. [A-Z#]"};
    const bool introduced = list->heading.length > 0 && span_end(list->heading)[-1] == ':';

    if (list->heading.length == 0 && pattern_in(&prose, words, NULL))
        return false;
    return !list->bullets && (pattern_in(&opens_with_target, words, NULL) ||
                              (introduced && pattern_in(&closes_with_target, words, NULL)));
}

TextLine list_parse_line(const List *list, Span text)
{
    static FixedPattern lead = {.source = "^( *+)(?:([-*+] |\\d{1,3}[.)] |\\|) *+)?"
                                          "(?:\\[([ xX])\\] *+)?"};
    TextLine line = {.words = text};
    PatternMatch match;

    if (!pattern_in(&lead, text, &match))
        return line;
    line.words = span_between(span_end(match.groups[0]), span_end(text));
    line.depth = match.groups[1].length;
    line.bullet = match.groups[2].start != NULL;
    if (match.groups[3].start)
        line.box = *match.groups[3].start;
    line.is_item = line.bullet || line.box || is_unmarked_item(list, line.words);
    return line;
}

/* The main clause of the heading's last sentence. */
static Span main_clause(Span heading)
{
    static FixedPattern earlier = {.source = "^.*[.!?] (?=\\S)"};
    static FixedPattern subordinate = {.source = ", (?:which|as|since|because) "};
    PatternMatch match;

    if (pattern_in(&earlier, heading, &match))
        heading = span_between(span_end(match.groups[0]), span_end(heading));
    if (pattern_in(&subordinate, heading, &match))
        heading = span_between(heading.start, match.groups[0].start);
    return heading;
}

static Meaning heading_meaning(const Reading *reading, Span heading)
{
    /* In a backport, these only sort its sources. */
    static FixedPattern kind_of_change = {.source = "(?i)^\\W*(?:(?:bug ?)?fixes|features)\\W*$"};
    const Span words = main_clause(heading);

    if (reading->announced && pattern_in(&kind_of_change, words, NULL))
        return MEANS_NOTHING;
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        if (pattern_in(&headings[i].words, words, NULL))
            return headings[i].meaning;
    return MEANS_NOTHING;
}

/* A list of what the branch already has, or of a stack, claims nothing, whatever its items say. */
static void treat_as_log(List *list, Reading *reading)
{
    list->meaning = MEANS_ASIDE;
    for (guint i = list->first; i < reading->findings->len; i++) {
        Finding *finding = reading_at(reading, i);
        if (finding->meaning == MEANS_NOTHING || meaning_is_claim(finding->meaning))
            finding->meaning = MEANS_ASIDE;
    }
}

/* A tick outweighs "not included": lists are sorted once, and ticked as the work is done. */
static Meaning ticked_meaning(const List *list, const TextLine *line)
{
    if (list->meaning == MEANS_CARRIES || list->meaning == MEANS_ASIDE ||
        list->meaning == MEANS_FIXES)
        return list->meaning;
    return pattern_in(&opens_with_target, line->words, NULL) ? MEANS_CARRIES_IMPLIED
                                                             : MEANS_CARRIES_GUESSED;
}

static Meaning unheaded_meaning(const List *list, const Reading *reading, const TextLine *line)
{
    /* A text that opens with "#1", or with "* Cap the retries (#1)", lists what it holds. */
    const bool opens_text =
        !list->heading.start && !reading->release &&
        pattern_in(line->bullet ? &listed_title : &only_target, line->words, NULL);

    if (reading->announced || opens_text)
        return MEANS_CARRIES_GUESSED;
    return reading->release ? MEANS_ASIDE : MEANS_NOTHING;
}

Meaning list_item_meaning(List *list, Reading *reading, const TextLine *line)
{
    /* "- main: #1" speaks for itself, under any heading. */
    static FixedPattern original = {.source = "(?i)^" MAIN ": "};

    if (!line->is_item || line->depth > list->depth || pattern_in(&original, line->words, NULL))
        return MEANS_NOTHING;
    if (!list->classified)
        list->meaning = heading_meaning(reading, list->heading);
    list->classified = true;
    if (list->meaning == MEANS_NOTHING && (pattern_in(&logged_backport, line->words, NULL) ||
                                           pattern_in(&place_in_stack, line->words, NULL)))
        treat_as_log(list, reading);

    if (line->box == ' ' || reading->changelog)
        return MEANS_ASIDE;
    if (line->box && reading->announced)
        return ticked_meaning(list, line);
    if (list->meaning == MEANS_CARRIES_IMPLIED && (reading->release || list->in_commit))
        return MEANS_ASIDE;
    return list->meaning == MEANS_NOTHING ? unheaded_meaning(list, reading, line) : list->meaning;
}

static void start_list(List *list, const Reading *reading, Span heading)
{
    const size_t length = MIN(heading.length, MAX_HEADING);

    *list = (List){.in_commit = list->in_commit,
                   .heading = {span_end(heading) - length, length},
                   .first = reading->findings->len,
                   .depth = G_MAXSIZE};
}

void list_advance(List *list, const Reading *reading, const TextLine *line, bool named)
{
    static FixedPattern source_column = {.source = "(?i)(?:^|\\| *\\K)(?:original|source|" MAIN
                                                   ") " CHANGE "(?= *\\|)"};
    const bool introduces = span_end(line->words)[-1] == ':';
    PatternMatch match;

    if (line->is_item && named) {
        list->depth = MIN(list->depth, line->depth + 1);
        list->bullets |= line->bullet;
    } else if (!named && pattern_in(&source_column, line->words, &match)) {
        start_list(list, reading, match.groups[0]);
    } else if (named && !introduces) {
        start_list(list, reading, (Span){line->words.start, 0});
    } else if (line->depth < list->depth && (!line->is_item || introduces)) {
        start_list(list, reading, line->words);
    }
}
