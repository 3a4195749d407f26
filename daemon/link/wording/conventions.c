#include "link/wording/conventions.h"

#include <string.h>

#include "link/wording/vocabulary.h"

// clang-format off

/* Punctuation between two words of one phrase. */
#define SEP "(?:[ :|=>(\\[\\]\"'/,-]|→|➡️?){0,5}"
#define WORD "[\\w'./+-]{1,40}+"
/* The start of a sentence, or of what follows a tag, a prefix or a bracket. */
#define START "(?:^\\W{0,6}?|[\\]:(\\[,] ?| - )"
#define END "[ .)\\]]{0,4}$"
/* Up to `n` words that stay within one clause. */
#define WORDS(n) "(?:(?!(?:but|so|because|since|which|as|while|after|before|when)\\b)" WORD " ){0," #n "}?"

/* What may stand between a verb and its object without changing what the object is. */
#define FILLER \
    "(?:" SEP "(?:(?:of|from|the|an?|all|both|these|this|following|only|just|also|in|over|up|back|" \
    "original|merged|upstream|squashed|two|three|four|relevant|parts?|some|most|version|manually|" \
    "cleanly|de|du|von|da|do|del|la|-x|sha|hash|id|url|link|source|ref|\\d++(?:/\\d++)?|" \
    TRUNK "(?:'s)?(?: branch)?|" CHANGE "|" CARRY "|(?:to|into|onto|on|for) (?:the |branch )?" BRANCH "|" \
    BRANCH ")(?![\\w.])|\"[^\"%]{0,150}+\"|\\([^()%#~]{1,40}+\\))){0,9}?" SEP
#define OBJECT FILLER "%"
/* "…the retry logic from #1" */
#define LOOSE_OBJECT \
    ":? (?:\"[^\"%]{0,150}+\" )?" WORDS(12) "(?:(?:from|in|of|via) (?:the )?(?:" TRUNK " )?(?:" CHANGE " )?\\(?|" \
    "\\((?:" CHANGE " )?|- |(?<!for )(?:prs?|commits?) |" WORD "[:,] )%"

/* This change, as the subject of a verb. */
#define WE \
    "(?:" START "|\\b(?:this(?: pr| pull request| change| one| commit| patch| branch| backport| release)?(?: is| was| will)?|" \
    "it|we|i|i've|we've|also|and|so|by|here|had to|(?:pr|this) is to) )(?:(?:also|just|only|simply|now|\\w+ly|an?|manual|partial|clean|direct|hand)[ -]){0,3}"

#define BUG "(?:regress(?:ions?|ed)|bugs?|breakage|crash|leak|typo|mistake|error|failures?|problem|issue|fallout|oversight)"
#define EXCUSE "(?:again|as|because|due|for|from|here|in|on|since|to|until|\\w+ly)\\b"
#define BE "(?:is|are|was|were|has been|have been|had been|gets?|got)"

typedef enum {
    PLAIN = 0,
    HEDGED = 1 << 0, /* the words around it can turn it into a denial, a plan or a report */
    CLOSES = 1 << 1, /* see Sense */
    IN_PART = 1 << 2,
} Manner;

typedef struct {
    Meaning meaning;
    unsigned places;
    unsigned manner; /* a set of Manner */
    FixedPattern shape;
} Convention;

#define ANYWHERE 0
#define ROW(meaning, places, manner, wording) {MEANS_##meaning, (places), (manner), {.source = (wording)}}

/* The first row that matches decides, so the particular stands above the general. */
static Convention conventions[] = {
    /* A quoted title has only one number that counts: its last. */
    ROW(REVERTS, PLACE_QUOTED, HEDGED, "^[^\"]*?\\K\\b" REVERT "(?: of)?:? \".*\\(%\\)\"[^\"]*$"),
    ROW(CARRIES_IMPLIED, PLACE_QUOTED, HEDGED, "^[^\"]*?\\K\\b" CARRY "(?: of)?:? \"[^\"]*\\(%\\)\"[^\"#]*$"),

    /* How a commit names the PR that landed it. */
    ROW(SUFFIX, PLACE_COMMIT | PLACE_TITLE, PLAIN, "\\(%\\)(?: ?(?:\\([^()]{1,40}\\)|\\[[^\\]]{1,40}\\]))*+\\.?$"),
    ROW(LANDING, PLACE_COMMIT, PLAIN, "^(?:(?:backport-)?pr-url|pull[- ]request(?: resolved)?|pr-link|merges|reviewed-on): %"),
    ROW(LANDING, PLACE_COMMIT, PLAIN, "^closes % from \\S+$|^pr close %$|^copybara_integrate_review=%"),
    ROW(LANDING, PLACE_COMMIT | PLACE_TITLE, PLAIN, "^(?:merge(?: pull request| pr)?|(?:auto|rollup) merge of) %"),
    ROW(CARRIES_IMPLIED, PLACE_BODY, PLAIN, "^(?:pr-url|pull request resolved): %"),
    ROW(ASIDE, ANYWHERE, PLAIN, "^backport-pr-url: %"),

    /* Tools. */
    ROW(STEP, PLACE_TITLE, PLAIN, "\\((backport|bp) ~\\) \\(\\1 %\\)"),                      /* Mergify */
    ROW(CARRIES, ANYWHERE, PLAIN, "\\((?:backport|bp|copy|cherry-pick) %\\)"),               /* Mergify, Google */
    ROW(CARRIES, ANYWHERE, PLAIN, "\\((?:(?:cherry[- ]picked|adapted) from (?:commit )?|from " TRUNK " commit )%"), /* git */
    ROW(CARRIES, ANYWHERE, PLAIN, "^\\[ ?upstream commit %|^commit % upstream"),             /* Linux, Cilium */
    ROW(CARRIES, ANYWHERE, PLAIN, "^(?:github-pull|rebased-from|upstream-prs): %"),          /* Bitcoin Core, Cilium */
    ROW(CARRIES, ANYWHERE, PLAIN, "^x-original-commit: %"),                                  /* Odoo */
    ROW(CARRIES, ANYWHERE, CLOSES, "backport of pr % as merged into"),                       /* Patchback */
    ROW(CARRIES, ANYWHERE, PLAIN, "\\bpr %/\\w+ backport\\]"),                               /* Patchback */
    ROW(CARRIES, ANYWHERE, PLAIN, "auto-generated from % to be assessed for backporting"),   /* HashiCorp */
    ROW(CARRIES, ANYWHERE, PLAIN, "\\b" CARRY "\\b.*triggered by an? \\w+ (?:in|on) %"),     /* nixpkgs, TypeScript */
    ROW(CARRIES, ANYWHERE, PLAIN, "^(?:backport )?\\d+/\\d+ commits from (?:\".*\" \\()?%"), /* CockroachDB */
    ROW(CARRIES, PLACE_TITLE, PLAIN, "cherry pick of ~: .*(?<!revert) %: "),                 /* Kubernetes */
    ROW(REVERTS, ANYWHERE, PLAIN, "^reverted % on behalf of"),                               /* PyTorch */
    ROW(ASIDE, ANYWHERE, PLAIN, "^(?:/|@\\S+ )" CARRY "\\b.*%"),                             /* a command to a bot */

    /* Said not to be here. */
    ROW(LEFT_OUT, ANYWHERE, PLAIN, "\\b(?:neither|nor|without|w/o|except(?: for)?|exclud\\w+|omit\\w*|skip\\w*|drop(?:s|ped|ping)?|minus|"
        "(?:leav\\w+|left) out|lacks?|lacking|instead of|rather than|unlike|absence of|predates?|"
        "(?<!why )not(?: yet)?|(?:not|n't|never) (?:yet )?(?:have|has|need|" MOVE "))\\b" OBJECT),
    ROW(LEFT_OUT, ANYWHERE, PLAIN, "(?:(?<!of )(?<!from )(?<!in )|(?=%: not ))%\\)?(?: \\([^()]*\\)| ?\\|[^|#]*+(?=\\|))?(?::x:|[^\\w#~%]){1,12}(?:which |that |itself )?(?:" BE " |will be )?(?:\\w+ly |still )?"
        "(?:(?:skipped|dropped|removed|omitted|excluded|deferred|postponed|absent|reverted)(?! (?!" EXCUSE ")\\w)|left (?:out|for)|held back|" TRUNK "[- ]only|"
        "(?:is|are|was|were|has|have|wo|will|does|do)? ?(?:not|n't|never) (?:yet |be |been |being )*"
        "(?:" CARRY "|included|needed|part|ported|picked|here|applicable|relevant|required|(?:in|on) this))\\b"),

    ROW(LEFT_OUT, ANYWHERE, PLAIN, "^(?:❌|✗|🚫|:x:) ?%|%[ |]{0,3}(?:❌|✗|🚫|:x:)"),

    ROW(FORWARD_PORT, ANYWHERE, HEDGED, "\\b(?:forward|fwd|front)[- ]?port(?:s|ed|ing)?\\b" OBJECT),
    ROW(REVERTS, ANYWHERE, HEDGED, "\\b(?<!the )" REVERT "\\b(?! in\\b)" OBJECT),
    ROW(REVERTS, ANYWHERE, HEDGED, "\\b(?:" CARRY "(?: of)? (?:the |a )?)?revert of\\b" OBJECT),
    ROW(REVERTS, ANYWHERE, HEDGED | IN_PART, WE "\\K" REVERT " (?!to )" WORDS(6) "(?:from|(?:parts?|half|bits?|portions?) of) (?:" CHANGE " )?%"),

    ROW(FIXES, ANYWHERE, PLAIN, "\\b(?:(?:introduced|caused|broken|broke|regressed|exposed|missed|overlooked|forgotten)"
        " (?:\\w+ly )?(?:in|by|with|since|after)|" BUG " (?:from|of|in|since|after|due to))\\b" OBJECT),
    ROW(FIXES, ANYWHERE, PLAIN, "^(?:regression|regressed-by|introduced-(?:by|in)|caused-by): %|% (?:\\w+ly )?(?:introduced|caused|broke|regressed)\\b"),
    ROW(CARRIES_IMPLIED, ANYWHERE, PLAIN, "~.*\\b(?:and|plus|with) (?:its|their|the|a) (?:\\w+ )?(?:" FOLLOW_UP "|fix(?:es)?)(?: " CHANGE ")?(?: in| from)?" SEP "%"),
    ROW(FOLLOWS, ANYWHERE, PLAIN, "\\b(?:" FOLLOW_UP "(?: " CHANGE ")?(?: (?:to|of|on|for|from|after))|addendum to|amends|"
        "continuation of)\\b" OBJECT "|" START FOLLOW_UP SEP "%"),
    ROW(CARRIES, ANYWHERE, HEDGED, "\\b" CARRY "(?: of)? (?:the )?(?:bug ?|hot ?)?fix(?:es)?:? (?:pr )?%"),
    ROW(CARRIES_IMPLIED, ANYWHERE, HEDGED, "\\b" CARRY " (?:(?!(?:to|and|which|that|will)\\b)[a-z][\\w-]*+ ){1,6}fix %"),
    ROW(FIXES, ANYWHERE, PLAIN, "\\b" FIX "(?: for| to)?[ :]{0,2}(?:the )?(?:issues? |bug |commit |pr )?%"),

    /* Named as a neighbour, a reason or a place of discussion. */
    ROW(ASIDE, ANYWHERE, PLAIN, "\\b(?:(?:depend\\w*|builds?|built|stacked|waiting|blocked|relies) (?:up)?on|on top of|blocked by|"
        "blocks|unblocks|requires|needs|prerequisite (?:for|of|to)|(?:needed|required) (?:by|for)|see also|"
        "similar to|conflicts? with|because(?: of)?|due to|superse?[cd]e[sd](?: by)?|replace[sd]?(?: by)?|alternative to|"
        "(?:discussed|reported|described|suggested|mentioned|noted|tracked|found|seen|explained|noticed|removed|renamed) (?:in|by|on|at)|"
        "discussion(?: in)?|after|before|since|until|once|workaround for|works? around|tests? for|notes? for|entry for)\\b"
        "[ :(]{0,3}(?:the )?(?:" CHANGE " )?(?:(?:in|from) )?%"),
    ROW(ASIDE, ANYWHERE, PLAIN, "\\b(?:" CARRY "|" REVERT ")(?<=ed)(?: (?:to|into|onto) (?:the )?" BRANCH ")?(?: \\w+ly| already)? (?:in|by|via|as|with) (?:pr )?%"),
    ROW(ASIDE, ANYWHERE, PLAIN, "\\b(?:we|i|were|was) " CARRY "(?<=ed) (?:%(?: to " BRANCH ")? (?:in|via) #|#(?: to " BRANCH ")? (?:in|via) %)"),
    ROW(ASIDE, ANYWHERE, PLAIN, "%\\)? (?:is|was) (?:the|an?) (?:" WORD " )?" CARRY "|\\b(?:other|sibling|related|previous|earlier|failed) " WORDS(1) CARRY "(?: prs?)?" SEP "%"),
    ROW(NOTHING, ANYWHERE, PLAIN, "\\b" CARRY " (?:request|tracker|tracking|policy|status|discussion|ticket)\\w*" SEP "%"),

    /* People. */
    ROW(CARRIES_IMPLIED, ANYWHERE, PLAIN, "^the (?:" BRANCH " )?(?:" CARRY "|version|port|counterpart|equivalent) of (?:pr )?%(?: (?:to|for) " BRANCH ")?" END),
    ROW(CARRIES_GUESSED, PLACE_BODY, PLAIN, "^(?:" CARRY "(?: pr)? (?:to|for) " BRANCH "|" BRANCH " " CARRY "(?: pr)?): %" END), /* or a sibling */
    ROW(CARRIES_IMPLIED, ANYWHERE, PLAIN, "\\b(?:auto\\w*|bot(?:'s)?)[ -]" CARRY " (?:of|for) (?:pr )?%(?: to " BRANCH ")? (?:has )?(?:failed|had conflicts|did ?n[o']t)"),
    ROW(CARRIES, ANYWHERE, PLAIN, "(?:not|n't) (?:quite )?an? (?:clean|straight\\w*|direct|exact|pure|plain|full|simple|literal|1:1) " CARRY "\\b" OBJECT),
    ROW(CARRIES, ANYWHERE, HEDGED, "\\b" CARRY "\\b" OBJECT),
    ROW(CARRIES, ANYWHERE, HEDGED, "%\\)?(?:'s)?[ ,:(\\[-]{1,3}(?:(?:is|are|here|now|also|manual(?:ly)?|partial(?:ly)?|clean(?:ly)?|being|but|" BRANCH ") ){0,3}"
        CARRY "\\b(?! (?:of |from )?(?:pr )?#)"),
    ROW(CARRIES, ANYWHERE, PLAIN, "^(?:🍒|:cherries:|mf[ch]\\b)(?: ?-?pick)?" OBJECT),
    ROW(CARRIES_IMPLIED, ANYWHERE, HEDGED, "\\b" CARRY "(?: pr)?(?: to " BRANCH ")? for (?:pr )?%"),
    ROW(CARRIES, ANYWHERE, PLAIN, START "(?:the )?(?:orig(?:inal(?:ly)?|in|\\.)?|source|parent|" TRUNK "(?:[- ]branch)?|corresponding)"
        "(?:[- ](?:" TRUNK "|" CHANGE "|url|link|version|branch|is|was|at|here|(?:on|in|to|for|against) " TRUNK "|\\(" TRUNK "\\))){0,3}[ :|=>(\"-]{1,4}(?:pr )?%"),
    ROW(CARRIES_IMPLIED, ANYWHERE, PLAIN, "\\b(?:(?:prs?|" CHANGE ") (?:to|on|for|in|against|into) " TRUNK "(?: branch)?|(?:" TRUNK "(?: branch)?|original|source) " CHANGE ")(?: is| was| here)*[ :(]{1,3}%"),
    ROW(CARRIES_IMPLIED, ANYWHERE, HEDGED, "(?:\\b(?:" BRANCH "|branch|" CARRY "|\\w+ed|minimal|small\\w*|safer?)[- ]|" WE "(?:\\w+ )?)(?:version|edition|variant|flavou?r|port|copy|twin|rollup) (?:of|for)\\b" OBJECT "|\\b" BRANCH " pr (?:of|for) %" "|"
        "\\b(?:counterpart|equivalent|analog(?:ue)?|companion|adaptation|re-?implementation|subset)(?: pr)? (?:of|to|for)\\b" OBJECT),
    ROW(CARRIES_IMPLIED, PLACE_BODY, PLAIN, "% (?:is|are) (?:also |now )?(?:included|picked|part of this|squashed in)\\b(?! (?:in|on) (?!this|here))"),
    ROW(CARRIES_GUESSED, ANYWHERE, HEDGED, "\\b(?:same (?:" CHANGE " |thing |code )?(?:as|from)|identical to|correspond(?:s|ing) to|(?:taken|adapted|copied|ported|picked|lifted|extracted|pulled|forked|created|generated) (?:\\w+ )?from)\\b" OBJECT),
    ROW(CARRIES_IMPLIED, ANYWHERE, HEDGED, WE "\\K" MOVE "\\b" OBJECT),
    ROW(CARRIES_IMPLIED, ANYWHERE, HEDGED, "\\b" CARRY LOOSE_OBJECT),
    ROW(CARRIES_GUESSED, PLACE_BODY, HEDGED, WE "\\K" MOVE " " WORDS(8) "(?:from|(?:parts?|hunks?|half|bits?|portions?|commits?) of) (?:" CHANGE " )?%"),
    ROW(CARRIES_IMPLIED, ANYWHERE, PLAIN, "~\\)?(?: \\([^()%]*\\)| \"[^\"%]*\"| (?:to|into|onto|on|for|from) (?:the )?(?:" BRANCH "|" TRUNK ")){0,2}"
        "(?:[, (]{1,3}(?:(?:and|plus|&|\\+|(?:along|together) with|as well as|including|followed by|then) " WORDS(7) "(?<! for | to | by | see )\\(?|with" FILLER ")|, |,? (?:from|in|of) (?:pr )?| \\((?:" CHANGE " )?)%"
        "(?!\\)? (?:" BE "|will|should|can|needs?|has|follows?)\\b)"),
    ROW(CARRIES_IMPLIED, ANYWHERE, PLAIN, ": ~(?:[^,;~#%]{1,60}+, ~){0,9}[^,;~#%]{1,60}+, (?:and )?%"),
    ROW(CARRIES_GUESSED, ANYWHERE, PLAIN, "^(?:this is|it's|it is) (?:just |basically |essentially )?(?:pr )?%(?!'s)|% for the (?:" TRUNK "|original) (?:branch )?(?:version|" CHANGE ")|"
        "(?<!already )\\b(?:get|have|need|want|land|include)(?:ting|ing)? (?:pr )?% (?:in|into|on|onto) (?:the next|this branch|(?:the )?" BRANCH ")"),
    ROW(CARRIES_GUESSED, ANYWHERE, PLAIN, "^(?:like |pr )?%,? (?:(?:but|again|rebased|adapted|applied|ported|redone|retargeted|reworked),? )*+"
        "(?:for|to|on|onto|against|targeting|-+>|=>|→) (?:the )?" BRANCH "(?! (?:" BE "|will|has)\\b)"),
    ROW(CARRIES_GUESSED, ANYWHERE, PLAIN, "\\b(?:(?:merged|landed|fixed|done|reviewed|went) (?:in|on|to|into) " TRUNK "(?: branch)? (?:in|as|by|via|with)|"
        "originally (?:\\S+ ){0,4}?(?:in|as)|from " TRUNK ")\\b" OBJECT),
    ROW(CARRIES_GUESSED, PLACE_BODY, PLAIN, "^(?:from|based on|commit|pr)\\b" OBJECT END),
    ROW(CARRIES_GUESSED, PLACE_TITLE, PLAIN, "^[^ ]*(?: for)? ?" BRANCH "[\\]): <-]{1,4}(?:pr )?%(?:\\]|$)"),
    ROW(CARRIES_GUESSED, PLACE_TITLE, PLAIN, "[(\\[](?:pr |from )?%[)\\]](?: ?(?:\\([^()]{1,40}\\)|\\[[^\\]]{1,40}\\]|(?:to|for|into|on) " BRANCH "))*+(?:\\.?$| \\| |[,;] | and | & | \\+ )"),
};

/* Up to three words that do not start a new statement. */
#define THEN " (?:(?!(?:this|so|but|here|and|is|manual\\w*|by|it)\\b)[\\w']++ ){0,3}$"

/* Tried on the words before a HEDGED wording. MEANS_CARRIES leaves its meaning as it is. */
static Convention hedges_before[] = {
    ROW(CARRIES, ANYWHERE, PLAIN, "\\b(?:this|it)(?: pr| pull request| change)? (?:will|would|should)(?: also| be an?(?: \\w+)?)? $|"
        "\\bconflicts? (?:(?:in|with) \\S+ )?(?:when |while )?$"),
    ROW(NOTHING, ANYWHERE, PLAIN, "\\b(?:could ?n[o']t|failed to|unable to|forgot to|needs? to|did ?n[o']t (?:auto\\w*|clean\\w*))" THEN),
    ROW(LEFT_OUT, ANYWHERE, PLAIN, "(?:\\b(?:not|never|no|cannot|without|instead of|rather than|skip\\w*|unlike|against)|n't)" THEN),
    ROW(ASIDE, ANYWHERE, PLAIN, "\\b(?:needs? (?:a )?manual|avoid\\w*(?: having to| the need to)?|(?:easier|possible|able|ready|hard|risky|order|how|be|option is) to) $"),
    ROW(ASIDE, ANYWHERE, PLAIN, "(?:\\b(?:should|shall|must|will|would(?! like)|could|can|may|might|please|plan\\w*|going to|remember|consider\\w*|"
        "before|after|once|until|when|while|if|whether|requires?|needs|depends on|blocked|waiting|unblocks?|prepar\\w+|prerequisite|"
        "already|previous(?:ly)?|earlier|upcoming|future|separate|later|someone|still|tried|maybe|perhaps|allows?|enables?|" FOLLOW_UP ")|'ll)" THEN),
    ROW(ASIDE, ANYWHERE, PLAIN, "\\b(?:todo|next(?: steps?)?|later|e\\.g\\.|for example|example|such as)[:,]? (?:\\w+ )?$"),
    ROW(ASIDE, ANYWHERE, PLAIN, "(?<!is |'s |contains |includes |has |does |just |only |redo |retry |do )\\b(?:the|that|my|our) (?:" WORD " )?$|\\b(?:bad|broken|botched|wrong|incomplete) $|\\brun:? git $|\\b(?:for|during|since) $|" START "(?:fix|repair|correct|complete)(?:e?s)? (?:(?:broken|bad|botched) )?$"),
    ROW(ASIDE, ANYWHERE, PLAIN, "^(?:pr )?# $|#,? (?:which|that|is|was|has) (?:\\w+ )?$|^(?:the \\w+|that) was an? $"),
};

/* Tried on the words from the run onwards. */
static Convention hedges_after[] = {
    ROW(ASIDE, ANYWHERE, PLAIN, "^(?:(?!which|that)[^,;(:~#]){0,60}?\\b(?:separately|later|next week|afterwards|elsewhere|to follow|before this|first$|by (?:mistake|accident)|last (?:week|month)|yesterday|"
        "in (?:an?other|a (?:separate|later|future|different|follow\\S*|second)|its own))\\b"),
    ROW(ASIDE, ANYWHERE, PLAIN, "^%\\)?(?: " CARRY ")?(?: (?:to|into|onto|on|for) (?:the )?" BRANCH ")? (?:(?:will|should)(?! fix| resolve| unblock)|would|must|has to|needs|broke|caused|introduced|"
        "missed|left|forgot|dropped|lost|lands|comes|" BE " (?:not|in|at|still|already|tracked|pending|blocked|coming|planned|reverted|incomplete|missing|#)|"
        "(?:is|was)n't)(?!\\w)"),
    ROW(NOTHING, ANYWHERE, PLAIN, "^[^:(]*\\?$"),
};

static FixedPattern partial = {.source =
    "\\b(?:partial(?:ly)?|partly|minimal|trimmed|reduced|(?:cut|stripped|scaled)[- ]down) (?:\\w+ )?(?:" CARRY "|" MOVE "|" REVERT "|version)\\b[^#~%]{0,80}%|"
    "\\b(?:parts?|portions?|half|some|most|pieces?|bits?|hunks?|subset) (?:of|from)" OBJECT "|"
    "\\b(?:(?:" CARRY "|" MOVE "|" REVERT ")(?: of)? (?:only|just)|(?:only|just) (?:" CARRY "|" MOVE "|" REVERT ")) (?:the|one|two)\\b[^#~%]{0,80}%|"
    "%[ ,(\\[-]{1,3}(?:partial|partly|in part|(?:limited|scoped down|restricted|reduced) to|only (?:the|#|one)|just the|minus the|without the|except|" WORDS(3) "only\\))"};

// clang-format on

static Meaning first_meaning(Convention *rows, size_t count, Span text, Meaning otherwise)
{
    for (size_t i = 0; i < count; i++)
        if (pattern_in(&rows[i].shape, text, NULL))
            return rows[i].meaning == MEANS_CARRIES ? otherwise : rows[i].meaning;
    return otherwise;
}

static Meaning hedge(Meaning meaning, Span shape, Span wording)
{
    const Span before = span_between(shape.start, wording.start);
    const Span after =
        span_between(memchr(shape.start, SHAPE_FOCUS, shape.length), span_end(shape));
    const Meaning hedged =
        first_meaning(hedges_before, G_N_ELEMENTS(hedges_before), before, meaning);

    if (hedged == MEANS_LEFT_OUT && !meaning_is_claim(meaning))
        return MEANS_ASIDE;
    if (hedged != meaning)
        return hedged;
    return first_meaning(hedges_after, G_N_ELEMENTS(hedges_after), after, meaning);
}

static bool holds_at(const Convention *row, unsigned places)
{
    return (row->places & places) == row->places &&
           (row->places & PLACE_QUOTED) == (places & PLACE_QUOTED);
}

Sense convention_find(Span shape, unsigned places, bool may_claim)
{
    for (Convention *row = conventions; row < conventions + G_N_ELEMENTS(conventions); row++) {
        Match match;
        if (!holds_at(row, places) || (!may_claim && meaning_is_claim(row->meaning)) ||
            !pattern_in(&row->shape, shape, &match))
            continue;
        return (Sense){.meaning = row->manner & HEDGED ? hedge(row->meaning, shape, match.groups[0])
                                                       : row->meaning,
                       .closes = row->manner & CLOSES,
                       .partial = row->manner & IN_PART};
    }
    return (Sense){.meaning = places & PLACE_QUOTED ? MEANS_ASIDE : MEANS_NOTHING};
}

bool convention_says_partial(Span shape)
{
    static FixedPattern fraction = {.source = "\\b(\\d{1,4})(?:/| of | out of )(\\d{1,4}) commits"
                                              "[^#~%]*%"};
    Match match;

    if (pattern_in(&fraction, shape, &match))
        return target_number(match.groups[1]) < target_number(match.groups[2]);
    return pattern_in(&partial, shape, NULL);
}
