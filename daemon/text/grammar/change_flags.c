#include "text/grammar/change_flags.h"

#include "text/grammar/vocabulary.h"

// clang-format off
#define ANY_OF(wordings) {.source = "(?im)" wordings}

/* A title with a word for backporting announces one, unless it is about another backport, about
 * software ("backports.zstd", "backport-action") or about the process. */
static FixedPattern title_announcement = ANY_OF(
    "^\\W*" REVERT "(*COMMIT)(*F)|"
    "\\b(?:for|after|before|enable|disable|(?:drop|remove|use) the) (?:[a-z]++ ){0,2}?" CARRY
    "(*SKIP)(*F)|"
    "🍒|\\bpick\\]|(?:^|[(\\[]|\\] )(?:port|pick)(?:s|ed|ing)? (?:to " BRANCH "|from " MAIN "|"
    "(?:prs? )?#|\\d+ \\d)|"
    "(?<![\\w/.-]|not a |no |how to )(?:auto-?)?" CARRY "(?![\\w/]|[.-][a-z])"
    "(?! (?:labels?|bots?|actions?|workflows?|scripts?|tool\\w*|branch|polic\\w+|process|"
    "config\\w*|checks?|ci|automation|templates?|jobs?|required|guide\\w*|docs?)\\b"
    "(?! (?:fix(?:es)?|changes?|updates?)\\b))");

/* A body has more room for other uses of the word, and so needs a phrase. */
static FixedPattern body_announcement = ANY_OF(
    "^\\W{0,4}(?:this (?:pr )?(?:is (?:the )?)?)?(?:an? )?(?:(?!the|no)\\w++ )?" CARRY
    "(?:[.,:]| (?:of|to|for|from|it|this)\\b)|"
    "[.!?] " CARRY " (?:it|them)\\b|" CARRY "\\?\\W{1,8}yes\\b|"
    "^\\W{0,8}(?:backports|cherry-picks)\\W{0,4}$|"
    "\\b(?:this|manual(?:ly)?|clean|straight|so|hence|therefore|am|'m|are|'re) " CARRY "\\b|"
    "\\b(?:by hand|manual one|(?:it|" CARRY ") manually|here it is)\\b|"
    "\\b(?:do(?:es|ing)?|appl(?:y|ies|ying)) the same\\b(?! (?:approach|idea|pattern|trick)\\b)");

/* Nothing but tags, versions and the words of a release. */
static FixedPattern release_title = ANY_OF(
    "^(?:\\[[^\\]]*+\\] ?|[\\w()./-]++: )*(?:(?:prepar\\w+|prep|cut|tag|bump|update|for|the|to|"
    "patch|version|packages|release|notes|changelog|v?\\d[\\w.-]*+|\\([^()]*+\\))(?: |$))++$");

static FixedPattern changelog_title = ANY_OF("\\b(?:changelog|release notes)\\b");

static FixedPattern partial_statement = ANY_OF(
    "(?<!not a )\\b(?:partial(?:ly)?|minimal|reduced|trimmed) " CARRY "|"
    "[(\\[]partial[)\\]]|"
    "\\b" CARRY "(?: of)? only the\\b|"
    "\\bonly the [\\w ./-]{1,60} (?:is|are|was|were) (?:" CARRY "|included|taken)");
// clang-format on

void change_flags_read_title(Reading *reading, Span title)
{
    reading->announced |= pattern_in(&title_announcement, title, NULL);
    reading->changelog = !reading->announced && pattern_in(&changelog_title, title, NULL);
    reading->release = pattern_in(&release_title, title, NULL);
    reading->says_partial |= pattern_in(&partial_statement, title, NULL);
}

void change_flags_read_body(Reading *reading, Span prose)
{
    reading->announced |= pattern_in(&body_announcement, prose, NULL);
    reading->says_partial |= pattern_in(&partial_statement, prose, NULL);
}
