#include "model/verdict.h"

const char *const STATE_NAMES[] = {"done",   "inherited", "waived",    "pending",  "reverted",
                                   "likely", "missing",   "withdrawn", "candidate"};
const char *const WANTED_BY_NAMES[] = {"manual",  "label",      "milestone", "comment",  "text",
                                       "issue",   "everything", "gap",       "followup", "revert",
                                       "forward", "regression", "path"};
const char *const EVIDENCE_NAMES[] = {"manual", "trailer", "declared", "title", "content", "tree"};
const char *const LINK_STATUS_NAMES[] = {"landed",    "open",         "likely",  "reverted",
                                         "abandoned", "contradicted", "rejected"};
const char *const BRANCH_STATUS_NAMES[] = {"active", "retired", "deleted"};
const char *const ALERT_KIND_NAMES[] = {"missing",      "likely",          "stalled", "reverted",
                                        "contradicted", "source-unmerged", "sync",    "partial",
                                        "unmerged",     "publish"};
const char *const DECISION_KIND_NAMES[] = {"waive", "link", "unlink", "want", "defer"};
const char *const LOOSE_KIND_NAMES[] = {"unmerged", "stray", "ignored", "unclear"};
const char *const APPLIES_NAMES[] = {"clean", "conflict"};
