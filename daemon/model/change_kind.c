#include "model/change_kind.h"

const char *const CHANGE_KIND_NAMES[] = {"security", "breaking",     "deprecation", "fix",
                                         "feature",  "performance",  "revert",      "other",
                                         "docs",     "dependencies", "maintenance"};
