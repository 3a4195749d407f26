/* cli/commands/change_names.h: the changes that a command line names; see service/find.h. */
#pragma once
#include "cli/commands/scope.h"

/* One or several, separated by commas or spaces. Narrows the scope to one repository, which knows
 * each of them. Gives each once, as a ChangeId. The caller owns the result. */
MUST_USE GArray *change_names_resolve(Scope *scope, const char *text, GError **error);
/* The same, where only one will do. Gives 0 on failure. */
MUST_USE ChangeId change_name_resolve(Scope *scope, const char *text, GError **error);
