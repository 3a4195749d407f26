#include "model/change.h"

const char *const CHANGE_ROLE_NAMES[] = {"own", "backport", "chore", "revert", "merge"};
