#include "link/wording/sentence.h"

#include <string.h>

#include "link/wording/conventions.h"
#include "link/wording/vocabulary.h"

/* How much of a sentence is looked at on each side of a run. It bounds the work for each. */
enum {
    WINDOW = 300
};

/* Targets that share one meaning: "#1, #2 and #3". */
typedef struct {
    guint first, count;
    size_t position; /* in the shape */
    bool quoted;
} Run;

static bool joins_run(Span gap)
{
    static FixedPattern joint = {.source = "(?i)^[ ,&+/]{0,5}(?:(?:and|plus|et|und|y) )?"
                                           "(?:(?:pr|commit) ?)?$"};

    return pattern_in(&joint, gap, NULL);
}

static void append_words(GString *shape, Span words)
{
    for (const char *at = words.start; at < span_end(words); at++) {
        const bool reserved = *at == SHAPE_FOCUS || *at == SHAPE_CLAIMED || *at == SHAPE_OTHER;
        if (!reserved && !g_ascii_isspace(*at))
            g_string_append_c(shape, g_ascii_tolower(*at));
        else if (shape->len > 0 && shape->str[shape->len - 1] != ' ')
            g_string_append_c(shape, ' ');
    }
}

/* Quotes nest in the titles of reverts, so a mark opens or closes by what stands before it. */
static void mark_quoted(const GString *shape, GArray *runs)
{
    const char *const last = strrchr(shape->str, '"');
    guint depth = 0;
    size_t at = 0;

    for (guint i = 0; last && i < runs->len; i++) {
        Run *run = &g_array_index(runs, Run, i);
        for (; at < run->position; at++) {
            if (shape->str[at] != '"')
                continue;
            if (at == 0 || strchr(" ([", shape->str[at - 1]))
                depth++;
            else if (depth > 0)
                depth--;
        }
        run->quoted = depth > 0;
    }
}

static GString *make_shape(Span sentence, const GArray *targets, GArray *runs)
{
    GString *shape = g_string_sized_new(sentence.length);
    const char *at = sentence.start;

    for (guint i = 0; i < targets->len; i++) {
        const Span text = g_array_index(targets, Target, i).text;
        const Span gap = span_between(at, text.start);

        at = span_end(text);
        if (i > 0 && joins_run(gap)) {
            g_array_index(runs, Run, runs->len - 1).count++;
            continue;
        }
        append_words(shape, gap);
        const Run run = {.first = i, .count = 1, .position = shape->len};
        g_array_append_val(runs, run);
        g_string_append_c(shape, SHAPE_OTHER);
    }
    append_words(shape, span_between(at, span_end(sentence)));
    if (shape->str[shape->len - 1] == ' ')
        g_string_truncate(shape, shape->len - 1);
    mark_quoted(shape, runs);
    return shape;
}

static Span window_around(const GString *shape, size_t position)
{
    return span_between(shape->str + position - MIN(position, WINDOW),
                        shape->str + MIN(shape->len, position + WINDOW));
}

/* A list item is about the run that opens it or, if none does, the one that closes it. */
static bool is_subject_of_item(Span shape)
{
    static FixedPattern subject = {
        .source = "^[^\\w#~%]{0,12}(?::\\w+: )?(?:" CHANGE "[ :]{0,2})?%|"
                  "^[^\\w#~%]{0,12}~[ :|(-]{1,4}%|"
                  "^(?![^\\w#~%]{0,12}(?:pr:? )?#)[^~]*(?:[(\\[\":|-] ?(?:pr )?|@\\S+ in )%[)\\]]?"
                  "(?:[ ,.|]|by |\\(?@[\\w-]++\\)?|\\([#~]\\))*+(?:$|(?<=\\| )\\w| - )|"
                  "^[^#~]*(?<! in| of| to| for| by| from| with| on| see| than| like) %\\.?$"};

    return pattern_in(&subject, shape, NULL);
}

static Meaning in_list(Meaning own, Meaning listed, Span shape)
{
    if (listed == MEANS_NOTHING)
        return own;
    if (listed == MEANS_ASIDE || listed == MEANS_LEFT_OUT)
        return own == MEANS_NOTHING || meaning_is_claim(own) ? listed : own;
    if ((own == MEANS_NOTHING || own == MEANS_CARRIES_GUESSED) && is_subject_of_item(shape))
        return listed;
    return own;
}

static guint hash_formula(Span lead)
{
    guint hash = 0;

    for (size_t i = 0; i < lead.length; i++)
        if (g_ascii_isalpha(lead.start[i]))
            hash = hash * 33 + (guchar)lead.start[i];
    return hash;
}

static Finding read_run(const Reading *reading, Setting *setting, GString *shape, const Run *run)
{
    static FixedPattern also = {.source = "\\b(?:also|additionally|in addition|too|as well)\\b"};
    const Span window = window_around(shape, run->position);
    const unsigned places = setting->places | (run->quoted ? PLACE_QUOTED : 0);
    Finding finding = {.site = setting->site, .section = setting->section};

    shape->str[run->position] = SHAPE_FOCUS;
    const Sense sense = convention_find(window, places, reading->may_claim);
    finding.meaning = in_list(sense.meaning, setting->listed, window);
    if (setting->copied && (finding.meaning == MEANS_NOTHING || meaning_is_claim(finding.meaning)))
        finding.meaning = MEANS_ASIDE;
    setting->copied |= sense.closes;

    const bool claim = meaning_is_claim(finding.meaning);
    if (claim || finding.meaning == MEANS_REVERTS) {
        finding.partial = convention_says_partial(window);
        finding.additional = pattern_in(&also, window, NULL);
        finding.formula = hash_formula(span_between(window.start, shape->str + run->position));
    }
    shape->str[run->position] = claim ? SHAPE_CLAIMED : SHAPE_OTHER;
    return finding;
}

void sentence_read(Reading *reading, Setting *setting, Span sentence)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));

    targets_find(&reading->home, sentence, targets, setting->room);
    if (targets->len == 0)
        return;
    setting->room -= targets->len;

    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_autoptr(GString) shape = make_shape(sentence, targets, runs);
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = &g_array_index(runs, Run, i);
        Finding finding = read_run(reading, setting, shape, run);

        finding.sentence = sentence;
        for (guint k = 0; k < run->count; k++) {
            finding.target = g_array_index(targets, Target, run->first + k);
            g_array_append_val(reading->findings, finding);
        }
    }
}
