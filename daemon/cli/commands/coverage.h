/* cli/commands/coverage.h: whether the past that a question is about was read at all.
 * By default that is only as far back as the active branches go. */
#pragma once
#include "cli/commands/scope.h"

#define NOT_READ_THAT_FAR "not read that far back; set `since` in the config"

/* For an answer about a tag, or else a branch; either may be NULL. Where some of that was not
 * read, an empty answer is an ERROR_STALE if it is about a tag, and any other gets a warning. */
MUST_USE bool coverage_check(const Scope *scope, const char *branch, const char *tag, bool is_empty,
                             GError **error);
