#include "model/change_kind.h"

const char *const CHANGE_KIND_NAMES[] = {"security",    "fix",          "feature",
                                         "performance", "revert",       "other",
                                         "docs",        "dependencies", "maintenance"};
