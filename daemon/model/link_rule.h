/* model/link_rule.h: the rules that give a link its status. Their names are public. */
#pragma once
#include "model/verdict.h"

typedef enum {
    RULE_LINKED,
    RULE_CLAIMED,
    RULE_CHAINED,
    RULE_SAME_TITLE,
    RULE_SAME_LINES,
    RULE_RESTORED,
    RULE_RELANDED,

    /* Thin evidence: see analysis/links/rules.c. */
    RULE_FEW_LINES,
    RULE_SHARED_LINES,
    RULE_DEPENDENCY_UPDATE,
    RULE_OTHER_PATH,
    RULE_TITLE_ALONE,
    RULE_SAME_ISSUE,

    /* The code is not there: see analysis/presence/doubts.c. */
    RULE_TESTS_ALONE,
    RULE_NO_CODE,
    RULE_EXPLAINED_WITHOUT,
    RULE_CUT_OFF,
    RULE_CONFLICT_MARKERS,
    RULE_MERGED_WITHOUT_LINES,
    RULE_OVERWRITTEN,
    RULE_STILL_APPLIES,

    RULE_REVERTED,
    RULE_CONTRADICTED,
    RULE_UNLINKED,
    RULE_COUNT
} LinkRule;

typedef struct {
    const char *name;
    LinkStatus status;  /* once the backport has landed */
    const char *reason; /* for people; "it" is the source */
} LinkRuleInfo;

extern const LinkRuleInfo LINK_RULES[RULE_COUNT];
