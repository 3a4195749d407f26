/* service/decide.h: what people decide, at a shell or in a comment.
 *
 * All of it runs inside the caller's write transaction. A refusal is an ERROR_USAGE in words that
 * suit a terminal and a reply on GitHub alike, and has written nothing. */
#pragma once
#include "store/decisions.h"

/* Checks and records one decision, about a tracked branch. Here a link's `target` is as it was
 * typed, and an unlink finds its own. The conclusions follow at the next analysis. */
MUST_USE bool decide_record(Store *store, RepoId repo, const NewDecision *decision, GError **error);
/* Takes back what was decided about its change on its branch. Its `kind` is not read. */
MUST_USE bool decide_forget(Store *store, RepoId repo, const NewDecision *retraction,
                            GError **error);
