/* text/grammar/phrases.h: the grammar's phrases, as patterns over a sentence's shape.
 *
 * A shape is a sentence in lower case with single spaces, in which each run of targets
 * ("#1, #2 and #3") has become one character. */
#pragma once
#include "text/grammar/vocabulary.h"

enum {
    SHAPE_FOCUS = '%',   /* the run in question */
    SHAPE_CLAIMED = '~', /* an earlier run that is carried */
    SHAPE_OTHER = '#',
};

// clang-format off

/* The run in question, with or without the word before it. */
#define IT "(?:pr )?%"

/* What stands for a run that was named before. */
#define PRONOUN "(?:(?:that|these|those|the)(?: same)? " CHANGE "|it|them|that|those|the latter)\\b"

#define MARK "(?:[ :|=>(\\[\\]\"'/,-]|→|➡(?:\xef\xb8\x8f)?)"
#define MARKS MARK "*+"
#define WORD "[\\w'./+-]{1,40}+"
#define QUOTED "\"[^\"%]{0,150}+\""
#define BRACKETED "\\([^()%#~]{1,60}+\\)"

/* The start of a sentence, or of what follows a tag, a prefix or a bracket. */
#define START "(?:^\\W{0,6}?|[\\]:(\\[,] ?| - )"
#define END "[ .)\\]]{0,4}$"

/* Up to `n` words that stay within one clause. */
#define WORDS(n) \
    "(?:(?!(?:but|so|because|since|which|as|while|after|before|when)\\b)" WORD " ){0," #n "}?"

#define TO_BRANCH "(?:to|into|onto|on|for) (?:the |branch )?" BRANCH

/* What may stand between a verb and its object without changing what the object is. */
#define FILLER_WORD \
    "(?:" TO_BRANCH "|\\w++'s(?: branch)?|" MAIN "(?: branch)?|" CHANGE "|" CARRY "|" BRANCH "|" \
    "of|from|the|an?|all|both|these|this|following|only|just|also|in|over|up|back|original|" \
    "merged|squashed|two|three|four|relevant|parts?|some|most|version|manually|cleanly|-x|sha|" \
    "hash|id|url|link|source|ref|de|du|von|da|do|del|la)(?![\\w.])"
#define FILLER "(?:" QUOTED "|" BRACKETED "|" FILLER_WORD "|" MARK ")*+"

/* "of the fix in %" */
#define OBJECT "\\b" FILLER "%"

/* "the retry logic from %", "the retry logic (%)" */
#define LOOSE_OBJECT \
    ":? (?:" QUOTED " )?" WORDS(12) \
    "(?:(?:from|in|of|via) (?:the )?(?:" MAIN " )?(?:" CHANGE " )?\\(?|" \
    "\\((?:" CHANGE " )?|- |(?<!for )(?:prs?|commits?) |" WORD "[:,] (?:namely )?)%"

/* "the retry logic from %", "the safe half of %" */
#define SOME_OF_OBJECT " " WORDS(8) "(?:from|landed in|" PORTION " of|commits? of) (?:" CHANGE \
    " )?%"

/* "the fix in %", after a word that names a relation. "Retry once (%)" is a title. */
#define NEIGHBOUR "\\b(?! \\(%\\)$)[ :(]{0,3}(?:the )?(?:" CHANGE " )?(?:(?:in|from) )?%"

/* This change, as the subject of the verb that follows. */
#define THIS "this(?: pr| pull request| change| one| commit| patch| branch| backport)?"
#define WE \
    "(?:" START "|\\b(?:" THIS "(?: is(?: to)?| was| will)?|pr is to|" \
    "it|(?:we|i)(?:'ve|'m|'re| am| are)?|also|and|so|by|here|had to) )" \
    "(?:(?:also|just|now|\\w+ly|an?|manual|partial|clean|direct|hand)[ -]){0,3}"

/* What may follow the number that closes a title. */
#define TAGS "(?: ?(?:\\([^()]{1,40}\\)|\\[[^\\]]{1,40}\\]|" TO_BRANCH "))*+"

/* The run in question after a word that does not take it as an object. */
#define UNGOVERNED \
    "(?<! in| of| to| for| by| from| with| on| see| than| like| about| around| against) %"

/* A claimed run, and what may be said of it before the next one. */
#define CLAIMED \
    "~\\)?(?: \\([^()%]*\\)| " QUOTED "| " TO_BRANCH "| by @[\\w-]++|" \
    " from (?:" MAIN "|" BRANCH ")){0,2}"

/* The run in question does not start a statement of its own. */
#define NO_VERB "(?!\\)? (?:" BE "|will|should|can|needs?|has|follows?)\\b)"

/* The sentence does not go on to tell what that change did: "upstream commit % added a check". */
#define NO_REPORT \
    "(?!\\)? (?:introduced|added|changed|removed|shipped|missed|only|was (?:incomplete|not))\\b)"

/* The run in question as the subject of what follows, be it a verb, a remark or a table's cell.
 * In "the tests of % were dropped" it is not. */
#define IT_IS \
    "(?:(?<!of |from |in )|(?=%: not ))%\\)?(?: \\([^()]*\\)| ?\\|[^|#]*+(?=\\|))?" \
    "(?::x:|[^\\w#~%]){1,12}(?:which |that |itself )?(?:" BE " |will be )?(?:\\w+ly |still )?"

// clang-format on
