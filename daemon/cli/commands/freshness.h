/* cli/commands/freshness.h: whether the data is good enough to gate a release on. */
#pragma once
#include "cli/commands/scope.h"

/* The scope's only repository, which is tracked; ERROR_STALE unless its data is complete. It gives
 * a poll that is under way a few seconds to end. Borrowed. */
MUST_USE const RepoRow *freshness_await_complete(Scope *scope, GError **error);
/* ERROR_STALE unless the data is younger than `max_age`. */
MUST_USE bool freshness_require(const Scope *scope, const RepoRow *repo, Duration max_age,
                                GError **error);
