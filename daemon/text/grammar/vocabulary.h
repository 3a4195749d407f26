/* text/grammar/vocabulary.h: the classes of words that the grammar's patterns are made of.
 * All are lowercase, and none captures. */
#pragma once

/* Words that mean backporting and little else. */
#define CARRY                                                                                      \
    "(?:(?:back[- ]?p(?:or|ro|o|r)t|ba(?:c|k|kc)port|cherr?y[- _]?pick|uplift|down-?port|"         \
    "back-?patch|back[- ]?merge)(?:s|ed|ing)?|(?:bp|c[-/]?p)(?:'?e?d|s)?|r(?:e|é)troportage)"

/* Verbs that mean it when this change is their subject. */
#define MOVE                                                                                       \
    "(?:(?:port|pick|land|replay|mirror|adapt|transplant|graft|retarget|"                          \
    "contain|"                                                                                     \
    "import|"                                                                                      \
    "lift|re-?implement|repeat|sync|deliver|squash|pull|bring|ship|grab)"                          \
    "(?:e?s|ed|ing)?|(?:appl|carr|cop)(?:y|ies|ied|ying)|(?:includ|incorporat|merg|"               \
    "rebas|combin|bundl|tak|replicat|re-?creat|integrat|propagat|promot|duplicat|clon)"            \
    "(?:e|es|ed|ing)|brought|took)"

/* Words for landing a change again. */
#define RELAND                                                                                     \
    "(?:re-?(?:(?:land|add|pick|open)(?:s|ed|ing)?|appl(?:y|ies|ied|ying)|submi(?:ts?|tted|tting|" \
    "ssion)|do(?:es|ing)?)|(?:re-?introduc|re-?merg|reinstat|restor)(?:es?|ing))"

#define REVERT                                                                                     \
    "(?:revert(?:s|ed|ing)?|back(?:s|ed|ing)?[- ]?out|roll(?:s|ed|ing)?[- ]?back|undo(?:es)?)"
#define FIX "(?:fix(?:e[sd]|ing)?|clos(?:e[sd]?|ing)|resolv(?:e[sd]?|ing))"
#define FOLLOW_UP "(?:follow(?:s|ing)?[- ]?ups?|fix[- ]?ups?)"

/* The branch that changes come from. */
#define MAIN "(?:main|master|trunk|develop|devel|dev|mainline|upstream)"

/* A release branch or a version. */
#define BRANCH                                                                                     \
    "(?:[a-z_/-]{0,24}+\\d[\\w./-]{0,40}+|stable|release|lts|beta|maintenance)"                    \
    "(?: (?:branch|line|series|release|stable|lts)){0,2}"

/* The same, where no other word with a digit may pass for one. */
#define RELEASE_LINE                                                                               \
    "(?:(?:release[-/])?v?\\d++\\.[\\dx.]*[\\dx]|stable|lts|release)(?:[- ]branch)?"

/* What a change is called. */
#define CHANGE                                                                                     \
    "(?:prs?|pull[- ]requests?|pulls?|diff|commits?|changes?|changesets?|"                         \
    "(?:bug ?|hot ?)?fix(?:es)?|patch(?:es)?)"

#define COUNTERPART "(?:counterpart|equivalent|companion|sibling|sister|parallel)"
#define EARLIER "(?:prior|previous|earlier|preceding|older)"

#define PORTION "(?:parts?|portions?|half|pieces?|bits?|hunks?|subset)"

#define BUG                                                                                        \
    "(?:regress(?:ions?|ed)(?! "                                                                   \
    "test)|bugs?|breakage|crash|leak|typo|mistake|error|failures?|fallout|oversight)"
/* Any word that tells of a fault. */
#define FAULT                                                                                      \
    "(?:" BUG "|issues?|problems?|segfault|hang|deadlock|race|panic|warning|flak\\w+|fail\\w*|"    \
    "break\\w*|broken?|incorrect\\w*|wrong\\w*|undefined|vulnerab\\w+)"
#define BY_MISTAKE "(?:accidentally|inadvertently|mistakenly|unintentionally|incorrectly)"

#define BE "(?:is|are|was|were|has been|have been|had been|gets?|got)"

#define CROSS "(?:❌|✗|🚫|:x:)"
