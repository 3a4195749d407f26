#include "text/grammar/negations.h"

#include <string.h>

#include "text/grammar/phrases.h"

typedef struct {
    Meaning meaning; /* MEANS_CARRIES: it only looks like a negation */
    FixedPattern words;
} Negation;

// clang-format off
#define NEGATION(meaning, wording) {MEANS_##meaning, {wording, NULL}}

/* Up to three words that do not start a new statement, and then the wording. */
#define THEN " (?:(?!(?:this|so|but|here|and|is|manual\\w*|by|it)\\b)[\\w']++ ){0,3}$"

/* Tried on the words before the wording. The first that matches decides. */
static Negation leading[] = {
    NEGATION(CARRIES, "\\b(?:" THIS "|it) (?:will|would|should)(?: also| be an?(?: \\w+)?)? $"),
    NEGATION(CARRIES, "\\bconflicts? (?:(?:in|with) \\S+ )?(?:when |while )?$"),

    /* A reason for making the backport by hand, or for not making it. */
    NEGATION(NOTHING, "\\b(?:could ?n[o']t|(?:failed|unable|forgot|needs?) to|"
                   "did ?n[o']t (?:auto|clean)\\w*)" THEN),

    /* A denial. */
    NEGATION(LEFT_OUT, "(?:n't|\\b(?:not|never|no|cannot|without|instead of|rather than|skip\\w*|"
                    "unlike|against))" THEN),

    /* A request, a plan or a condition. */
    NEGATION(ASIDE, "(?:'ll|'d(?! like)|\\b(?:should|shall|must|will|would(?! like)|could|can|may|"
                 "might|please|plan\\w*|going to|remember|consider\\w*|maybe|perhaps|"
                 "someone|still))" THEN),
    NEGATION(ASIDE, "\\b(?:before|after|once|until|when|while|if|whether|requires?|needs|"
             "depends on|"
                 "blocked|waiting|unblocks?|prepar\\w+|prerequisite|allows?|enables?)" THEN),
    NEGATION(ASIDE, "\\b(?:needs? (?:a )?manual|avoid\\w*(?: having to| the need to)?|worth|"
             "run:? git|"
                 "lets (?:us|me|you)|(?:easier|possible|able|ready|how|be|option is) to) $"),
    /* An infinitive states a purpose, which is this change's only after certain words. */
    NEGATION(NOTHING, "(?<!^|\\bis |\\bpr |aims |like |want |wanted |had |have |decided |request |"
                   "propose |attempt |due |this |serves |asked |intends |intended |meant |"
                   "created |opened |generated )"
                   "\\bto (?:also )?$"),
    NEGATION(ASIDE, "\\b(?:todo|reminder|next(?: steps?)?|later|e\\.g\\.|example|such as)"
                 "[:,]? (?:\\w+ )?$"),

    /* Some other backport or revert. */
    NEGATION(ASIDE, "\\b(?:already|previous(?:ly)?|earlier|upcoming|future|separate|later|tried|"
                 FOLLOW_UP ")" THEN),
    NEGATION(ASIDE, "(?<!is |'s |contains |includes |has |does |just |only |retry |do )"
                 "\\b(?:the|that|my|our) (?:" WORD " )?$"),
    NEGATION(ASIDE, "(?:\\b(?:bad|broken|botched|wrong|incomplete|for|from|on|in|about|during|"
             "since)|"
                 "\\b(?:left|caused|broken|introduced) by|"
                 START "(?:fix|repair|correct|complete)(?:e?s)?) $"),
    NEGATION(ASIDE, "^(?:pr )?# $|#,? (?:which|that|is|was|has) (?:\\w+ )?$|"
                 "^(?:the \\w+|that) was an? $|(?<!supersedes |replaces |closes )# \\($"),
};

#define IN_THIS_CLAUSE "^(?:(?!which|that| so | since | because )[^,;(:~#]){0,60}?\\b"
#define ITS_VERB "^%\\)?(?: " CARRY "| as well| too)?(?: " TO_BRANCH ")? "

/* Tried on the words from the run in question onwards. */
static Negation trailing[] = {
    /* At another time, or in another place. */
    NEGATION(ASIDE, IN_THIS_CLAUSE "(?:later|next week|afterwards|to follow|before this|"
                 "(?<=% )(?:first|earlier|previously|before(?! \\w))|"
                 "at some point|"
                 "by (?:mistake|accident)|last (?:week|month)|yesterday)\\b"),
    NEGATION(ASIDE, IN_THIS_CLAUSE "(?:separately|elsewhere|in (?:an?other|its own|"
                 "a (?:separate|later|future|different|follow\\S*|second)))\\b"),

    /* The backport is what the sentence is about, not what this change is. */
    NEGATION(ASIDE, ITS_VERB "(?:(?:will|should)(?! fix| resolve| unblock)|would|must|has to|needs|"
                 "(?:does|did) ?n[o']t|requires|broke|caused|introduced|missed|left|forgot|"
                 "dropped|lost|lands|comes|accidentally|mistakenly|inadvertently)\\b"),
    NEGATION(ASIDE, ITS_VERB BE "\\b(?! (?:also |mostly )?(?:clean|trivial|straightforward|simple|"
                 "easy|requested|approved|needed|required|necessary|included|here|done|"
                 CARRY "))"),
    NEGATION(ASIDE, ITS_VERB BE "n't"),

    NEGATION(NOTHING, "^[^:(]*\\?$"),
};

#define VERB "(?:" CARRY "|" MOVE "|" REVERT ")"
#define NEAR_IT "\\b[^#~%]{0,80}%"

static FixedPattern partial[] = {
    {.source = "\\b(?:partial(?:ly)?|partly|minimal|trimmed|reduced|"
               "(?:cut|stripped|scaled)[- ]down) (?:\\w+ )?(?:" VERB "|version)" NEAR_IT},
    {.source = "\\b(?:" PORTION "|some|most) (?:of|from)" OBJECT},
    {.source = "\\b(?:" VERB "(?: of)? (?:only|just)|(?:only|just) " VERB ") (?:the|one|two)"
               NEAR_IT},
    {.source = "%[ ,(\\[-]{1,3}(?:partial|partly|in part|only (?:the|#|one)|except|"
               "(?:limited|scoped down|restricted|reduced) to|(?:just|minus|without) the|"
               WORDS(3) "only\\))"},
};
// clang-format on

static Meaning apply_first(Negation *negations, size_t count, Span text, Meaning meaning)
{
    for (size_t i = 0; i < count; i++)
        if (pattern_in(&negations[i].words, text, NULL))
            return negations[i].meaning == MEANS_CARRIES ? meaning : negations[i].meaning;
    return meaning;
}

Meaning negations_apply(Meaning meaning, Span shape, Span wording)
{
    const char *focus = memchr(shape.start, SHAPE_FOCUS, shape.length);
    const Span before = span_between(shape.start, wording.start);
    const Meaning negated = apply_first(leading, G_N_ELEMENTS(leading), before, meaning);

    /* "Does not revert #1" does not say that #1 is absent. */
    if (negated == MEANS_LEFT_OUT && !meaning_is_claim(meaning))
        return MEANS_ASIDE;
    if (negated != meaning)
        return negated;
    return apply_first(trailing, G_N_ELEMENTS(trailing), span_between(focus, span_end(shape)),
                       meaning);
}

bool negations_say_partial(Span shape)
{
    static FixedPattern fraction = {.source = "\\b(\\d{1,4})(?:/| of | out of )(\\d{1,4}) commits"
                                              "[^#~%]*%"};
    PatternMatch match;

    if (pattern_in(&fraction, shape, &match))
        return target_number(match.groups[1]) < target_number(match.groups[2]);
    for (size_t i = 0; i < G_N_ELEMENTS(partial); i++)
        if (pattern_in(&partial[i], shape, NULL))
            return true;
    return false;
}
