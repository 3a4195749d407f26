#include "model/verdict.h"

#include <glib.h>

const char *const STATE_NAMES[] = {"done",   "inherited", "waived",    "pending",  "reverted",
                                   "likely", "missing",   "withdrawn", "candidate"};
const char *const WANTED_BY_NAMES[] = {
    "manual",   "label", "milestone", "comment", "text",       "issue", "everything", "forward",
    "security", "gap",   "followup",  "revert",  "regression", "path",  "dropped"};
const char *const EVIDENCE_NAMES[] = {"manual",  "trailer", "declared", "title",
                                      "content", "issue",   "tree"};
const char *const FIDELITY_NAMES[] = {"identical", "adapted", "incomplete"};
const char *const REVIEW_NAMES[] = {"failure", "pending", "success"};
const char *const LINK_STATUS_NAMES[] = {"landed",    "open",         "likely",  "reverted",
                                         "abandoned", "contradicted", "rejected"};
const char *const BRANCH_STATUS_NAMES[] = {"active", "retired", "deleted"};
const char *const ALERT_KIND_NAMES[] = {"missing",      "likely",          "stalled", "reverted",
                                        "contradicted", "source-unmerged", "sync",    "partial",
                                        "unmerged",     "publish",         "advisory"};
const char *const DECISION_KIND_NAMES[] = {"waive", "link", "unlink", "want", "defer"};
const char *const LOOSE_KIND_NAMES[] = {"unmerged", "stray", "ignored", "unclear"};
const char *const APPLIES_NAMES[] = {"clean", "conflict"};

char *decision_in_words(DecisionKind kind, const char *decided_by, const char *reason)
{
    static const char *const DEEDS[DECISION_KIND_COUNT] = {
        [DECISION_WAIVE] = "waived",
        [DECISION_LINK] = "linked",
        [DECISION_UNLINK] = "unlinked",
        [DECISION_WANT] = "wanted",
        [DECISION_DEFER] = "deferred past the next release",
    };

    return g_strconcat(DEEDS[kind], " by ", decided_by, reason ? ": " : NULL, reason, NULL);
}
