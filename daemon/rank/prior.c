#include "rank/prior.h"

const Belief BELIEFS[TRAIT_COUNT] = {
    [TRAIT_ANY] = {"any", NULL, 1.0 / 6, false},
    [TRAIT_SECURITY_LABEL] = {"security label", "security label", 30, false},
    [TRAIT_SECURITY] = {"security", "mentions", 10, true},
    [TRAIT_CRASH] = {"crash", "mentions", 4, true},
    [TRAIT_REGRESSION] = {"regression", "mentions", 4, true},
    [TRAIT_BUG_LABEL] = {"bug label", "bug label", 2, false},
    [TRAIT_FIX] = {"fix", "a fix", 3, false},
    [TRAIT_FEATURE] = {"feature", "looks like a feature", 1.0 / 3, false},
    [TRAIT_REMOVAL] = {"removal", "removes or deprecates something", 1.0 / 3, false},
    [TRAIT_CHORE] = {"chore", "looks like a chore", 1.0 / 3, false},
    [TRAIT_BOT] = {"bot", "made by a bot", 1.0 / 3, false},
    [TRAIT_MENDS_BACKPORT] = {"mends a backport", "edits what a backported change added", 2, false},
    [TRAIT_MENDS_WHAT_IS_ABSENT] = {"mends what is absent", NULL, 1.0 / 5, false},
};

#define WORDS(words)                                                                               \
    {                                                                                              \
        .source = "(?i)\\b(?:" words ")\\b"                                                        \
    }
/* "feat(ui): x", "[DOC] x" and "Add x" start with their kind, and "ui: add x" nearly does. */
#define FIRST_WORD(words)                                                                          \
    {                                                                                              \
        .source = "(?i)^\\W*(?:[\\w./-]+[:\\]]\\s*)?(?:" words ")\\b"                              \
    }

#define ADVISORY "CVE-\\d{4}-\\d{4,9}|GHSA(?:-\\w{4}){3}|vulnerab\\w+"
#define CRASH                                                                                      \
    "crash\\w*|seg(?:mentation )?faults?|SIGSEGV|panic\\w*|deadlock\\w*|hang(?:s|ing)?|"           \
    "infinite (?:loop|recursion)|(?:data )?races?|use.after.free|double.free|out.of.bounds|"       \
    "(?:over|under)flows?|null pointer|undefined behaviou?r|corrupt\\w*|data loss|leak\\w*"
#define CHORE                                                                                      \
    "chores?|ci|docs?|documentation|tests?|style|lint\\w*|refactor\\w*|clean.?up|typos?|bump|"     \
    "deps|dependencies"

static struct {
    Place place;
    Trait trait;
    FixedPattern pattern;
} signs[] = {
    {PLACE_LABEL, TRAIT_SECURITY_LABEL, WORDS("security|CVE|vulnerab\\w+")},
    {PLACE_LABEL, TRAIT_CRASH, WORDS(CRASH)},
    {PLACE_LABEL, TRAIT_REGRESSION, WORDS("regression")},
    {PLACE_LABEL, TRAIT_BUG_LABEL, WORDS("bug(?:s|fix)?|fix|defect")},
    {PLACE_LABEL, TRAIT_FEATURE, WORDS("feat(?:ure)?|enhancement")},
    {PLACE_LABEL, TRAIT_REMOVAL, WORDS("breaking|deprecation")},
    {PLACE_LABEL, TRAIT_CHORE, WORDS(CHORE)},
    {PLACE_TITLE, TRAIT_SECURITY,
     WORDS(ADVISORY "|security|XSS|CSRF|SSRF|(?:SQL|code|command) injection|path traversal|"
                    "denial.of.service")},
    {PLACE_TITLE, TRAIT_CRASH, WORDS(CRASH)},
    {PLACE_TITLE, TRAIT_REGRESSION, WORDS("regress(?:ion|ions|ed)(?! tests?)")},
    {PLACE_TITLE, TRAIT_FIX,
     WORDS("(?:bug|hot)?fix(?:e[sd]|ing)?|bugs?|correct(?:s|ed|ly)?|incorrect(?:ly)?|wrong|broken|"
           "prevent(?:s|ed)?|avoid(?:s|ed)?")},
    {PLACE_TITLE, TRAIT_FEATURE,
     FIRST_WORD("feat(?:ure)?|add(?:s|ed)?|implement(?:s|ed)?|introduce[sd]?|support")},
    {PLACE_TITLE, TRAIT_REMOVAL, FIRST_WORD("remove[sd]?|drop(?:s|ped)?|deprecate[sd]?|breaking")},
    {PLACE_TITLE, TRAIT_CHORE, FIRST_WORD(CHORE)},
    /* A description speaks of much in passing, so only the plainest signs count there. */
    {PLACE_BODY, TRAIT_SECURITY, WORDS(ADVISORY "|security (?:fix|issue|advisory)")},
    {PLACE_BODY, TRAIT_CRASH,
     WORDS("crash(?:e[sd])?|seg(?:mentation )?fault|deadlock|data race|use.after.free")},
    {PLACE_BODY, TRAIT_REGRESSION,
     WORDS("(?:a|the|this) \\Kregression(?! tests?)|regression(?= in)")},
    {PLACE_AUTHOR, TRAIT_BOT, WORDS("bot")},
};

void prior_find_traits(Place place, Span text, Span words[TRAIT_COUNT])
{
    PatternMatch match;

    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (signs[i].place == place && pattern_in(&signs[i].pattern, text, &match))
            words[signs[i].trait] = match.groups[0];
}
