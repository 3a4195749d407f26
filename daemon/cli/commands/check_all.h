/* cli/commands/check_all.h: `backportd check` with no branch: a line for each active one. */
#pragma once
#include "cli/command.h"

/* `max_age` is as for scope_require_fresh(). Where nothing blocks and an answer is unknown, that
 * is an ERROR_STALE, after the lines. */
MUST_USE bool check_all(Invocation *call, bool strict, const Duration *max_age, GError **error);
