#include "model/verdict.h"

const char *const STATE_NAMES[] = {"done",   "inherited", "waived",    "pending",  "reverted",
                                   "likely", "missing",   "withdrawn", "candidate"};
const char *const WANTED_BY_NAMES[] = {"label", "milestone", "comment", "everything",
                                       "gap",   "followup",  "revert",  "path"};
const char *const EVIDENCE_NAMES[] = {"manual", "trailer", "declared", "title", "content"};
const char *const LINK_STATUS_NAMES[] = {"landed",    "open",         "likely",  "reverted",
                                         "abandoned", "contradicted", "rejected"};
const char *const BRANCH_STATUS_NAMES[] = {"active", "retired", "deleted"};
const char *const ALERT_KIND_NAMES[] = {"missing",      "likely",          "stalled", "reverted",
                                        "contradicted", "source-unmerged", "sync"};
const char *const DECISION_KIND_NAMES[] = {"waive", "link", "unlink"};
