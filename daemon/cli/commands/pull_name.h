/* cli/commands/pull_name.h: a PR as people type it: 12, #12, OWNER/NAME#12 or its URL. */
#pragma once
#include "cli/commands/scope.h"

/* One or several PRs, separated by commas. Narrows the scope to one repository, which knows each
 * of them. Gives each number once, as an int. The caller owns the result. */
MUST_USE GArray *pull_names_resolve(Scope *scope, const char *text, GError **error);
/* The same, where only one will do. Gives 0 on failure. */
MUST_USE int pull_name_resolve(Scope *scope, const char *text, GError **error);
