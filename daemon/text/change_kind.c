#include "text/change_kind.h"

#include "text/pattern.h"
#include "text/subject.h"

/* A label's last words decide: "type: bug" and "kind/bug" are bugs, and "needs-tests" is none. */
#define LABEL(words)                                                                               \
    {                                                                                              \
        .source = "(?im)^(?:.*[:/] *|[a-z]-|type[- ]|\\W+)?(?:" words ")\\W*$"                     \
    }
/* A prefix such as "fix(parser):" or "[fix]", or the first word, also after "parser: ". */
#define TITLE(prefixes, verbs)                                                                     \
    {                                                                                              \
        .source = "(?i)^(?:\\[?(?:" prefixes ")(?:\\([^)]*\\))?!?[]:]|"                            \
                  "(?:\\[[^]]*\\]:? *|[\\w./()!-]+: +)*(?:" verbs ")(?!\\w))"                      \
    }

typedef struct {
    ChangeKind kind;
    FixedPattern label, title;
} Sign;

/* The first that matches decides, so "docs: fix a typo" is no bug fix. */
// clang-format off
static Sign signs[] = {
    {KIND_SECURITY, LABEL("security|vulnerability|cve"),
     TITLE("sec|security", "security")},
    {KIND_BREAKING, LABEL("breaking(?:[ -]change)?|removal"),
     {.source = "(?i)^\\W*breaking(?: changes?)?[]:!]|^\\w+(?:\\([^)]*\\))?!:"}},
    {KIND_DEPRECATION, LABEL("deprecat(?:ions?|ed)"), TITLE("depr|deprecation", "deprecate[sd]?")},
    {KIND_REVERT, LABEL("revert"), TITLE("revert", "revert(?:s|ed)?")},
    {KIND_DEPENDENCIES, LABEL("dependenc(?:y|ies)|deps"),
     TITLE("deps|(?:build|chore|fix)\\(deps[^)]*\\)", "bump(?:s|ed)?")},
    {KIND_DOCS, LABEL("docs?|documentation"),
     TITLE("docs?|documentation", "docs?|document(?:s|ed|ation)?|.*\\b(?:typos?|in (?:the )?docs)")},
    {KIND_MAINTENANCE, LABEL("chore|ci|ci/cd|tests?|testing|refactor(?:ing)?|maintenance|cleanup|"
                             "contrib|trivial"),
     TITLE("chore|ci|build|tests?|testing|refactor|style|maint|coverage|pre-commit|lint",
           "refactor(?:s|ed)?|clean ?up|update dev(?:elopment)? dependencies")},
    {KIND_PERFORMANCE, LABEL("perf|performance"), TITLE("perf", "speed ?up|optimi[sz]e[sd]?")},
    {KIND_FIX, LABEL("bug|bug ?fix|fix|regression|crash|defect"),
     TITLE("fix|bug|bugfix|hotfix",
           "(?:bug|hot)?fix(?:e[sd]|ing)?|correct(?:s|ed)?|(?:prevent|avoid)(?:s|ed)?|"
           "do(?: not|n.t) (?:crash|fail|hang|leak|panic)")},
    {KIND_FEATURE, LABEL("feature|feat|enhancement|improvement|new feature"),
     TITLE("feat|feature|enh", "add(?:s|ed)?|support|implement(?:s|ed)?|introduce[sd]?")},
};
// clang-format on

ChangeKind change_kind_read(const char *title, const char *labels)
{
    const Span words = span_of(change_title_past_branch(title));

    /* A label such as "bug" does not make "security: …", or the revert of a fix, a plain fix. */
    for (Sign *sign = signs; sign < signs + G_N_ELEMENTS(signs); sign++)
        if (pattern_in(&sign->label, span_of(labels), NULL) ||
            ((sign->kind <= KIND_BREAKING || sign->kind == KIND_REVERT) &&
             pattern_in(&sign->title, words, NULL)))
            return sign->kind;

    g_autofree char *key = subject_key(title);
    if (subject_is_release_chore(key))
        return KIND_MAINTENANCE;
    for (Sign *sign = signs; sign < signs + G_N_ELEMENTS(signs); sign++)
        if (pattern_in(&sign->title, words, NULL))
            return sign->kind;
    return KIND_OTHER;
}

const char *change_title_past_branch(const char *title)
{
    static FixedPattern branch = {.source = "^\\[(?![^]]*CVE)[^]]*\\d\\.[\\dx][^]]*\\]:? +(?=\\S)"};
    PatternMatch match;

    return pattern_in(&branch, span_of(title), &match) ? span_end(match.groups[0]) : title;
}

bool label_says_security(const char *label)
{
    return pattern_in(&signs[0].label, span_of(label), NULL);
}
