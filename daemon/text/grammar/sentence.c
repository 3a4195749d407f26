#include "text/grammar/sentence.h"

#include <string.h>

#include "text/grammar/conventions.h"
#include "text/grammar/negations.h"
#include "text/grammar/phrases.h"

/* How much of a sentence is looked at on each side of a run. It bounds the work for each. */
enum {
    WINDOW = 300,
    MAX_RANGE = 10,    /* two numbers further apart are a list, whatever joins them */
    PRONOUN_REACH = 3, /* a run's own sentence, and the next two */
};

static FixedPattern range_mark = {.source = "^(?:-|\\.\\.| through | thru )$"};

static FixedPattern addition = {.source = "\\b(?:also|additionally|in addition|too|as well)\\b"};

/* Targets that share one meaning: "#1, #2 and #3". */
typedef struct {
    guint first, count;
    size_t position; /* in the shape */
    bool quoted;
} Run;

/* `gap` stands before a target, and `rest` after it. */
static bool joins_run(Span gap, Span rest)
{
    static FixedPattern joint = {.source = "(?i)^[ ,;&+/]{0,5}(?:(?:and|plus|et|und|y) )?"
                                           "(?:(?:pr|commit) ?)?$"};
    static FixedPattern verb = {.source = "^ (?:is|was|will|has|needs|should|can|does)(?:n't)?\\b"};

    if (memchr(gap.start, ',', gap.length) && pattern_in(&verb, rest, NULL))
        return false;
    return pattern_in(&joint, gap, NULL) || pattern_in(&range_mark, gap, NULL);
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
        if (i > 0 && joins_run(gap, span_between(at, span_end(sentence)))) {
            g_array_index(runs, Run, runs->len - 1).count++;
            continue;
        }
        append_words(shape, gap);
        const Run run = {.first = i, .count = 1, .position = shape->len};
        g_array_append_val(runs, run);
        g_string_append_c(shape, SHAPE_OTHER);
    }
    append_words(shape, span_between(at, span_end(sentence)));
    if (shape->len > 0 && shape->str[shape->len - 1] == ' ')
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
        .source =
            "^[^\\w#~%]{0,12}(?::\\w+: )?(?:" CHANGE "[ :]{0,2})?%|"
            "^[^\\w#~%]{0,12}~[ :|(-]{1,4}%|"
            "^(?!issue|related|ticket|see|(?:fix|doc)\\w*+(?: issues?| tickets?| prs?)?\\W*\\|)"
            "[^#~]*\\| ?% ?\\||"
            "^(?![^\\w#~%]{0,12}(?:pr:? )?#)[^~]*(?:[(\\[\":-] ?(?:pr )?|@\\S+ in )%[)\\]]?"
            "(?:[ ,.|]|by |\\(?@[\\w-]++\\)?|\\([^()%]{1,60}\\)|\\[\\w+\\]){0,12}(?:$|(?<=\\| "
            ")\\w| - )|"
            "^(?![^\\w#~%]{0,12}#)[^~]*" UNGOVERNED "\\.?$"};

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
    /* With nothing else to be about, the item may be about this. */
    if (own == MEANS_NOTHING && listed == MEANS_CARRIES &&
        !memchr(shape.start, SHAPE_OTHER, shape.length) &&
        !memchr(shape.start, SHAPE_CLAIMED, shape.length))
        return MEANS_CARRIES_GUESSED;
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

/* The body of a commit's message is written for the default branch and then copied, so "includes
 * #1" tells nothing there unless the message speaks of backporting. */
static bool takes_hints(const Reading *reading, const Setting *setting, Span shape)
{
    static FixedPattern carry = {.source = "\\b" CARRY "\\b"};

    return setting->places != IN_COMMIT || reading->announced || pattern_in(&carry, shape, NULL);
}

static Meaning read_wording(Span shape, unsigned places, bool may_claim, unsigned *traits)
{
    /* What follows it is the source's title, whatever that seems to say. */
    static FixedPattern title_formula = {.source = "^(?:\\[[^\\]]*+\\] ?)*+" CARRY " " IT " "};
    PatternMatch match;
    const Convention *convention = convention_find(shape, places, may_claim, &match);

    if (!convention)
        return places & IN_QUOTES ? MEANS_ASIDE : MEANS_NOTHING;
    *traits = convention->traits;
    if ((places & IN_TITLE) && pattern_in(&title_formula, shape, NULL))
        return convention->meaning;
    return *traits & NEGATABLE ? negations_apply(convention->meaning, shape, match.groups[0])
                               : convention->meaning;
}

static Finding read_run(const Reading *reading, Setting *setting, GString *shape, const Run *run)
{
    const Span window = window_around(shape, run->position);
    const unsigned places = setting->places | (run->quoted ? IN_QUOTES : 0);
    Finding finding = {.site = setting->site, .section = setting->section};
    unsigned traits = 0;

    shape->str[run->position] = SHAPE_FOCUS;
    const Meaning own = read_wording(window, places, reading->may_claim, &traits);
    finding.meaning = in_list(own, setting->listed, window);
    if (finding.meaning == MEANS_CARRIES_IMPLIED && !takes_hints(reading, setting, window))
        finding.meaning = MEANS_NOTHING;
    if (setting->copied && (finding.meaning == MEANS_NOTHING || meaning_is_claim(finding.meaning)))
        finding.meaning = MEANS_ASIDE;
    if (finding.meaning == MEANS_LANDING && setting->indented)
        finding.meaning = MEANS_ASIDE;
    setting->copied |= (traits & CLOSES) != 0;

    const bool claim = meaning_is_claim(finding.meaning);
    finding.formula = hash_formula(span_between(window.start, shape->str + run->position));
    if (claim || finding.meaning == MEANS_REVERTS) {
        finding.partial = (traits & IN_PART) || negations_say_partial(window);
        finding.additional = pattern_in(&addition, window, NULL);
    }
    shape->str[run->position] = claim ? SHAPE_CLAIMED : SHAPE_OTHER;
    return finding;
}

/* "#11-#13" names #12 as well, though less surely. */
static void add_numbers_between(Reading *reading, Setting *setting, const Target *first,
                                Finding last)
{
    const int end = last.target.number;

    if (!meaning_is_claim(last.meaning) || !first->number || end - first->number > MAX_RANGE ||
        !pattern_in(&range_mark, span_between(span_end(first->text), last.target.text.start), NULL))
        return;
    last.meaning = MAX(last.meaning, MEANS_CARRIES_IMPLIED);
    for (int number = first->number + 1; number < end && setting->room > 0; number++) {
        last.target.number = number;
        g_array_append_val(reading->findings, last);
        setting->room--;
    }
}

static bool has_claim(const Reading *reading)
{
    for (guint i = 0; i < reading->findings->len; i++)
        if (meaning_is_claim(reading_at(reading, i)->meaning))
            return true;
    return false;
}

/* A run that is named for no stated reason comes before one that is named in passing. */
static void note_antecedent(const Reading *reading, Setting *setting, Meaning meaning, guint count)
{
    const bool may_be_meant =
        meaning == MEANS_NOTHING || (meaning == MEANS_ASIDE && setting->antecedent.reach == 0 &&
                                     setting->listed == MEANS_NOTHING && !setting->copied);

    if (meaning_is_claim(meaning))
        setting->antecedent.reach = 0;
    else if (may_be_meant && reading->may_claim)
        setting->antecedent = (Antecedent){reading->findings->len, count, PRONOUN_REACH};
}

/* "#1 stops the hang. This backports it." The pronoun takes the place of a run, so that the same
 * wordings and negations decide. `words` is what follows the sentence's last run. */
static void read_pronoun(Reading *reading, Setting *setting, Span words)
{
    static FixedPattern pronoun = {.source = "\\b(?:" CARRY " \\K" PRONOUN
                                             "|(?:port|pick)\\w* \\K" PRONOUN "(?=" END ")|" MOVE
                                             " \\K" PRONOUN "(?=(?: back| over)? " TO_BRANCH
                                             "| (?:as well|too|now|here|over)" END "))"};
    /* In the backport itself, this is no plan but its reason. */
    static FixedPattern wish = {.source = "\\b(?:we should|makes sense to|worth) (?=" CARRY
                                          "(?!.*\\bbut\\b))"};
    PatternMatch match;
    unsigned traits = 0;

    if (setting->antecedent.reach == 0)
        return;
    setting->antecedent.reach--;
    words.length = MIN(words.length, WINDOW);
    if (pattern_in(&wish, words, &match))
        words = span_between(span_end(match.groups[0]), span_end(words));

    /* Beside a source, "I picked it by hand" speaks of that. */
    const bool is_additional = pattern_in(&addition, words, NULL);
    if (!pattern_in(&pronoun, words, &match) || (!is_additional && has_claim(reading)))
        return;

    g_autoptr(GString) shape = g_string_new_len(words.start, match.groups[0].start - words.start);
    g_string_append_c(shape, SHAPE_FOCUS);
    g_string_append_len(shape, span_end(match.groups[0]),
                        span_end(words) - span_end(match.groups[0]));

    const Meaning meaning = read_wording(span_of(shape->str), setting->places, true, &traits);
    for (guint i = 0; i < setting->antecedent.count; i++) {
        Finding *finding = reading_at(reading, setting->antecedent.first + i);
        finding->additional = is_additional;
        if (meaning_is_claim(meaning))
            finding->meaning = MEANS_CARRIES_GUESSED;
        else if (meaning == MEANS_LEFT_OUT || meaning == MEANS_ASIDE)
            finding->meaning = MEANS_ASIDE;
    }
    setting->antecedent.reach = 0;
}

void sentence_read(Reading *reading, Setting *setting, Span sentence)
{
    g_autoptr(GArray) targets = g_array_new(FALSE, FALSE, sizeof(Target));

    targets_find(&reading->home, sentence, targets, setting->room);
    if (targets->len == 0 && setting->antecedent.reach == 0)
        return;
    setting->room -= targets->len;

    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_autoptr(GString) shape = make_shape(sentence, targets, runs);
    size_t tail = 0;
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = &g_array_index(runs, Run, i);
        Finding finding = read_run(reading, setting, shape, run);

        finding.sentence = sentence;
        if (!g_array_index(targets, Target, run->first).issue)
            note_antecedent(reading, setting, finding.meaning, run->count);
        tail = run->position + 1;
        for (guint k = 0; k < run->count; k++) {
            const Target *target = &g_array_index(targets, Target, run->first + k);
            finding.target = *target;
            if (k > 0)
                add_numbers_between(reading, setting, target - 1, finding);
            g_array_append_val(reading->findings, finding);
        }
    }
    read_pronoun(reading, setting, span_of(shape->str + tail));
}
