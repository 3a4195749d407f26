#include "text/grammar/passage.h"

#include <string.h>

#include "text/grammar/change_flags.h"
#include "text/grammar/conventions.h"
#include "text/grammar/list.h"
#include "text/grammar/sentence.h"
#include "text/references.h"

static void read_sentences(Reading *reading, Setting *setting, Span line)
{
    /* Not after an abbreviation, between the items of a list, or within quotes. */
    static FixedPattern end = {.source =
                                   "(?<![eE]\\.g|i\\.e|\\bvs|\\b[nN]o|\\b[oO]rig|\\bcf|\\.\\.)"
                                   "(?:[.!?]|;(?! #\\d++(?:[;.]|$))) ++(?!\\(#\\d)|"
                                   "\"[^\"]{0,200}+\"(*SKIP)(*F)"};
    PatternMatch match;

    while (pattern_in(&end, line, &match)) {
        sentence_read(reading, setting, span_between(line.start, match.groups[0].start + 1));
        line = span_between(span_end(match.groups[0]), span_end(line));
        if (setting->listed != MEANS_ASIDE && setting->listed != MEANS_LEFT_OUT)
            setting->listed = MEANS_NOTHING;
    }
    sentence_read(reading, setting, line);
}

static void read_line(Reading *reading, Setting *setting, List *list, Span text)
{
    const TextLine line = list_parse_line(list, text);
    const guint before = reading->findings->len;

    if (line.words.length == 0)
        return;
    setting->indented = line.depth > 0 || line.bullet;
    const bool may_name = targets_may_be_in(line.words);
    if (may_name)
        setting->listed = list_item_meaning(list, reading, &line);
    if (may_name || setting->antecedent.reach > 0)
        read_sentences(reading, setting, line.words);
    list_advance(list, reading, &line, reading->findings->len > before);
}

static Span trim_end(Span line)
{
    while (line.length > 0 && g_ascii_isspace(span_end(line)[-1]))
        line.length--;
    return line;
}

static bool is_rule(Span line)
{
    static FixedPattern rule = {.source = "^ *+(?:-{3,}+|_{3,}+|={3,}+)$"};

    return pattern_in(&rule, line, NULL);
}

static bool introduces_copy(Span line)
{
    static FixedPattern marker = {
        .source = "(?i)\\boriginal (?:pr |pull request |commit )?(?:message|description|body|text)"
                  "\\W*+(?:follows|below)?\\W*+$|"
                  "\\b(?:copied|description|text) (?:from|of) (?:the )?(?:body of the )?"
                  "(?:original|source)\\b"};

    return pattern_in(&marker, line, NULL);
}

static bool states_a_source(const Reading *reading)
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
    List list = list_at_top(reading, site);

    if (reading->may_claim)
        change_flags_read_body(reading, prose);
    for (const char *at = prose.start; at < span_end(prose) && setting.room > 0;) {
        const char *end = strchrnul(at, '\n');
        const Span line = trim_end(span_between(at, end));

        at = end + 1;
        if (is_rule(line)) {
            setting.section++;
            continue;
        }
        read_line(reading, &setting, &list, line);
        /* Where no claim precedes the copy, one may yet follow it. */
        if (reading->may_claim && introduces_copy(line) && states_a_source(reading))
            setting.copied = true;
    }
}

void passage_read_title(Reading *reading, ReferenceSite site, Span title)
{
    Setting setting = {.site = site,
                       .places = IN_TITLE | (site == SITE_COMMIT ? IN_COMMIT : 0),
                       .room = REFERENCES_MAX_PER_TEXT};

    if (reading->may_claim)
        change_flags_read_title(reading, title);
    sentence_read(reading, &setting, trim_end(title));
}
