/* cli/commands/policy_warnings.h: the names in a repository's config that match nothing on GitHub.
 * A mistyped label asks for no backport, and so would never be noticed otherwise. */
#pragma once
#include "store/queries.h"

/* Appends sentences that `warnings` then owns. */
MUST_USE bool policy_warnings_find(Store *store, const RepoRow *repo, GPtrArray *warnings,
                                   GError **error);
