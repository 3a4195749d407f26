#include "model/link_rule.h"

// clang-format off
const LinkRuleInfo LINK_RULES[] = {
    [RULE_LINKED] = {"linked", LINK_LANDED, "a person linked them"},
    [RULE_CLAIMED] = {"claimed", LINK_LANDED, "one names the other, and no patch speaks against that"},
    [RULE_CHAINED] = {"chained", LINK_LANDED, "the backport names another backport of it"},
    [RULE_SAME_TITLE] = {"same-title", LINK_LANDED, "the titles are equal, and the patches agree"},
    [RULE_SAME_LINES] = {"same-lines", LINK_LANDED, "its changed lines arrived"},
    [RULE_RESTORED] = {"restored", LINK_LANDED, "its revert was taken back"},
    [RULE_RELANDED] = {"relanded", LINK_LANDED, "it landed twice, and one landing was backported"},

    [RULE_FEW_LINES] = {"few-lines", LINK_LIKELY, "too few of its lines arrived to be sure"},
    [RULE_SHARED_LINES] = {"shared-lines", LINK_LIKELY, "those lines are also in a change that the backport names"},
    [RULE_DEPENDENCY_UPDATE] = {"dependency-update", LINK_LIKELY, "both update dependencies, but not all to the same versions"},
    [RULE_OTHER_PATH] = {"other-path", LINK_LIKELY, "the lines are in a file at another path, which is not known to have moved"},
    [RULE_TITLE_ALONE] = {"title-alone", LINK_LIKELY, "the titles are equal, but the patches do not confirm that"},
    [RULE_SAME_ISSUE] = {"same-issue", LINK_LIKELY, "both close one issue, but the patches do not confirm that"},

    [RULE_TESTS_ALONE] = {"tests-alone", LINK_LIKELY, "its tests or docs arrived, but hardly any of its code"},
    [RULE_NO_CODE] = {"no-code", LINK_LIKELY, "it changes code, and the backport changes none"},
    [RULE_EXPLAINED_WITHOUT] = {"explained-without", LINK_LIKELY, "it is named, but hardly any of its code came and the backport is explained without it"},
    [RULE_CUT_OFF] = {"cut-off", LINK_LIKELY, "GitHub did not give the whole of a patch, so not all of it was seen to arrive"},
    [RULE_CONFLICT_MARKERS] = {"conflict-markers", LINK_LIKELY, "the backport left conflict markers on the branch"},
    [RULE_MERGED_WITHOUT_LINES] = {"merged-without-lines", LINK_LIKELY, "a merge brought the commit, but not its lines"},
    [RULE_OVERWRITTEN] = {"overwritten", LINK_LIKELY, "later changes undid most of its code on this branch alone"},
    [RULE_STILL_APPLIES] = {"still-applies", LINK_LIKELY, "its pick still applies cleanly, and would bring most of its code"},

    [RULE_REVERTED] = {"reverted", LINK_REVERTED, "a later change took it out"},
    [RULE_CONTRADICTED] = {"contradicted", LINK_CONTRADICTED, "it is named, but the lines are those of another change"},
    [RULE_UNLINKED] = {"unlinked", LINK_REJECTED, "a person unlinked them"},
};
// clang-format on
