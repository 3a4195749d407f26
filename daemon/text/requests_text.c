#include "text/requests_text.h"

#include <string.h>

#include "base/array.h"
#include "text/grammar/markup.h"
#include "text/references.h"
#include "text/requests.h"
#include "text/requests_command.h"

enum {
    MAX_LINES = 16,
    MAX_LINE_BYTES = 200,
    MAX_BOX_BYTES = 80, /* a longer one is a checklist's sentence */
};

/* How a kept line starts: a box that may ask by its words, and one that only a habit can explain.
 */
#define BOX "[x] "
#define OTHER_BOX "[?] "

// clang-format off
#define VERB "(?:back[- ]?(?:port|patch)|cherry[- ]?pick)"
#define NAME "(?:v?\\d|[a-z][\\w/-]*?[\\d/])[\\w./+-]*+"
#define THIS \
    "(?:it|(?:this|these|the)(?: (?:pr|pull request|one|commits?|changes?|(?:bug ?)?fix(?:es)?|" \
    "patch(?:es)?))?)"
#define ALSO "(?:(?:also|still|then|definitely|really|probably|likely|ideally|manually) )*+"
#define MUST "(?:must|should|shall|will|(?:will )?(?:needs?|has|have|ought) to)"
#define TO ":? (?:back |down |as well |too )?(?:to|into|onto|on|for|in):? "

/* A request starts a clause, so that nothing before it denies it or lends it another subject. */
#define CLAUSE \
    "(?:^\\W*+|[,:(] ?| - |@[\\w-]++ |\\b(?:and|so|but|(?:i|we) (?:think|believe)(?: that)?) )\\K"

typedef struct {
    TextKind kind;
    FixedPattern lead; /* the names follow it */
} Wording;

#define WORDING(kind, lead) {TEXT_##kind, {.source = "(?i)" lead}}

static Wording TRAILERS[] = {
    /* Cc: <stable@example.org> # 5.4+ */
    WORDING(ONWARDS, "^cc: <?(?:[\\w.]++-)?stable\\b[^#]*+# ?(?=v?\\d)"),
    /* Cc: stable, Cc: widget-stable@example.org */
    WORDING(TRAILER, "^cc: <?(?:[\\w.]++-)?(?=stable(?:$|@))"),
    /* Backpatch-through: 13 */
    WORDING(ONWARDS, "^" VERB "[- ]through: "),
    /* Backport: yes */
    WORDING(LABEL, "^(?=(?:needs[- ])?" VERB "(?:[- ](?:needed|required))?[:?] (?:yes|true)\\W*$)"),
    /* Backport-to: 1.4, 1.10 */
    WORDING(TRAILER, "^(?:needs[- ])?(?:" VERB "s?|pick(?=-to))"
                    "(?:[- ](?:to|branch(?:es)?|targets?|versions?|needed|required))*+: "
                    "(?![^(]*(?:#\\d|://))"),
};

static Wording SENTENCES[] = {
    /* This must be backported to 1.4 */
    WORDING(SENTENCE, CLAUSE "(?:" THIS " )?" ALSO "(?:" MUST "|(?:is )?to) " ALSO "(?:be|get) "
            ALSO
                      "(?:merged (?:\\S++ ){0,2}and )?" VERB "ed" TO),
    /* Please backport this to 1.4, We should cherry-pick it into 1.4 */
    WORDING(SENTENCE, CLAUSE "(?:please,? |let's |(?:we|i)(?:'ll| " MUST "|(?:'d| would) like to|"
                    " (?:want|plan|intend) to) |needs? to )?" ALSO VERB "(?: " THIS ")?" TO),
    /* It needs a backport to 1.4, This is worth backporting to 1.4 */
    WORDING(SENTENCE, CLAUSE "(?:(?:" THIS "|we)(?:'s| is| will)? )?" ALSO "(?:needs?|requires?|"
                    "requesting|worth|(?:an? )?(?:good )?candidate for) (?:an? )?(?:manual )?"
                    VERB "(?:s|ing)?" TO),
    /* A backport is needed for 1.4 */
    WORDING(SENTENCE, CLAUSE "(?:an? )?" VERB "(?: is)? (?:needed|required|requested)" TO),
    /* This needs a 1.4 backport */
    WORDING(SENTENCE, CLAUSE "(?:" THIS " )?" ALSO "(?:needs|requires) an? (?=" NAME " " VERB ")"),
};

/* "Backport to 1.4?", "Backport to 1.4 if it is safe", "Backport to 1.4 is not needed",
 * "Backport to 1.4: no", "Backport-to: 1.4 / 1.10 (delete one)", "Backport to 1.4: #12". */
static FixedPattern DOUBT = {.source =
    "(?i)\\?(?! yes)|\\b(?:if|whether|unless|maybe|perhaps|possibly|e\\.g|for example|delete|"
    "(?:as|where|when) (?:needed|appropriate|applicable|necessary))\\b|"
    "(?:^\\W*|[,:] )" VERB " (?:to|on|for) (?:the )?\\S++(?: (?:and |or )?v?\\d\\S*+)*+(?: branch)?"
    "(?: (?:is|was|has|will|would|can|should|does|did|failed|not|done)(?:n't)?\\b(?! needed| req)|"
    "(?<=:) (?:no|n/a)\\b|.{0,12}(?:#\\d|https?:))"};
// clang-format on

static const Wording *find_wording(Wording *wordings, size_t count, Span text, Span *lead)
{
    PatternMatch match;

    for (size_t i = 0; i < count; i++) {
        if (pattern_in(&wordings[i].lead, text, &match)) {
            *lead = match.groups[0];
            return &wordings[i];
        }
    }
    return NULL;
}

static const Wording *find_phrase(Span text, Span *lead)
{
    const Wording *trailer = find_wording(TRAILERS, G_N_ELEMENTS(TRAILERS), text, lead);

    return trailer ? trailer : find_wording(SENTENCES, G_N_ELEMENTS(SENTENCES), text, lead);
}

static FixedPattern MENTION = {.source = "(?i)" VERB};

TextRequest text_line_read(const char *line)
{
    if (g_str_has_prefix(line, OTHER_BOX))
        return (TextRequest){TEXT_NOTHING, line};

    const char *const arguments = command_arguments(line);
    const bool is_box = g_str_has_prefix(line, BOX);
    const char *const words = is_box ? line + strlen(BOX) : line;
    Span lead;

    if (arguments)
        return (TextRequest){TEXT_COMMAND, arguments};

    const Wording *wording = find_phrase(span_of(words), &lead);
    if (wording)
        return (TextRequest){wording->kind, span_end(lead)};
    if (!is_box)
        return (TextRequest){TEXT_NOTHING, words};
    return (TextRequest){pattern_in(&MENTION, span_of(words), NULL) ? TEXT_LABEL : TEXT_TRAILER,
                         words};
}

static void keep(GPtrArray *kept, const char *prefix, Span words)
{
    g_autofree char *valid =
        g_utf8_make_valid(words.start, (gssize)MIN(words.length, MAX_LINE_BYTES));

    if (kept->len < MAX_LINES)
        g_ptr_array_add(kept, g_strconcat(prefix, g_strstrip(valid), NULL));
}

static void keep_sentences(GPtrArray *kept, Span line)
{
    static FixedPattern sentence = {.source =
                                        "\\S.*?(?:(?<!e\\.g)(?:[.!;]|\\?(?! (?i)yes))(?= )|$)"};
    PatternMatch match;
    Span lead;

    for (; pattern_in(&sentence, line, &match);
         line = span_between(span_end(match.groups[0]), span_end(line))) {
        const Span words = match.groups[0];
        if (find_phrase(words, &lead) && !pattern_in(&DOUBT, words, NULL))
            keep(kept, "", span_between(lead.start, span_end(words)));
    }
}

/* Whether the boxes that follow are the lines to backport to. */
typedef struct {
    bool by_heading; /* "## Backports required" holds until the next heading */
    bool by_line;    /* "Backport this to:" holds until the next line that is no item */
} BoxContext;

static bool introduces_lines(Span line)
{
    static FixedPattern settled = {
        .source =
            "(?i)(?:\\b(?:not|never|no|already|skip|been|was|is an?)|n't)\\b[\\w ]{0,12} " VERB
            "|" VERB "(?:ed)? (?:of|from)\\b"};

    return pattern_in(&MENTION, line, NULL) && !pattern_in(&settled, line, NULL);
}

static void keep_from_line(GPtrArray *kept, GPtrArray *others, BoxContext *context, Span line)
{
    static FixedPattern start = {
        .source =
            "^ *+(?:(#++ )|([-*+] |\\d{1,3}[.)] ))? *+(?:\\[ ?(?:([xX])| ?) ?\\]( ))? *+(?=\\S)"};
    /* A template's question is answered with "1.4, 1.10". A plain list may be its choices. */
    static FixedPattern versions = {
        .source = "(?i)^(?:(?:(?:release[/-])?v?\\d[\\d.x]*+|and)(?:[, ]++|$))++$"};
    /* It says what kind of PR this is. */
    static FixedPattern kind = {.source = "(?i)^\\W*" VERB "(?: pr)?\\W*$"};
    PatternMatch match;

    if (!pattern_in(&start, line, &match))
        return;

    const Span words = span_between(span_end(match.groups[0]), span_end(line));
    const bool is_box = match.groups[4].start, is_ticked = match.groups[3].start;
    const bool introduces = introduces_lines(words), ends_in_colon = span_end(words)[-1] == ':';

    if (!is_box && !match.groups[2].start && context->by_line && pattern_in(&versions, words, NULL))
        keep(kept, "Backport: ", words);
    else if (!is_box)
        keep_sentences(kept, words);
    else if (is_ticked && (context->by_line || introduces) && words.length <= MAX_BOX_BYTES &&
             !pattern_in(&kind, words, NULL) && !pattern_in(&DOUBT, words, NULL))
        keep(kept, BOX, words);
    else if (is_ticked && words.length <= MAX_BOX_BYTES)
        keep(others, OTHER_BOX, words);

    if (match.groups[1].start)
        *context = (BoxContext){introduces, introduces};
    else if (is_box || match.groups[2].start)
        context->by_line |= introduces && (is_ticked || !is_box);
    else
        context->by_line = introduces || (context->by_heading && !ends_in_colon);
}

char *request_text_of(const char *text)
{
    static FixedPattern hint = {.source =
                                    "(?im)" VERB "|^(?:cc:.{0,40}stable|pick-to:)|\\[ ?x ?\\]"};
    const Span whole = {text, text ? strnlen(text, REFERENCES_MAX_TEXT_BYTES) : 0};

    if (!text || !pattern_in(&hint, whole, NULL))
        return NULL;

    g_autoptr(GPtrArray) kept = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_autoptr(GPtrArray) others = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) own_lines = markup_own_lines(whole);
    for (char **line = own_lines; *line; line++)
        if (command_arguments(*line))
            keep(kept, "", span_of(*line));

    g_autoptr(GString) prose = markup_to_prose(whole);
    g_auto(GStrv) lines = g_strsplit(prose->str, "\n", -1);
    BoxContext context = {0};
    for (char **line = lines; *line; line++)
        if (!command_arguments(*line + strspn(*line, " ")))
            keep_from_line(kept, others, &context, span_of(g_strchomp(*line)));
    FOR_EACH (const char, box, others)
        g_ptr_array_add(kept, g_strdup(box));
    return kept->len ? g_strjoinv("\n", (char **)kept->pdata) : NULL;
}

const char *box_words(const char *line)
{
    return g_str_has_prefix(line, BOX) || g_str_has_prefix(line, OTHER_BOX) ? line + strlen(BOX)
                                                                            : NULL;
}
