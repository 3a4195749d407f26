/* report/page_data.h: what the page's script draws, gathered by the commands' own queries.
 *
 * A repository has `branches`, `changes`, `alerts` and so on. Each element is a row of store/rows.h
 * under the same names, without what is null, false or told by its parent.
 *
 * A change's `verdicts` also hold their explanations: `details` of [label, text] or
 * [label, text, change], and `remedies` of [label, line]. Most of those words recur, so each is an
 * index into the repository's `words`, and so is a `git_line`. A change is a number or a hash. */
#pragma once
#include "store/report.h"

/* A JSON array with an object for that repository, or for each that is tracked. The caller holds
 * a transaction, and owns the result. */
MUST_USE char *page_data_read(Store *store, RepoId repo, GError **error);
