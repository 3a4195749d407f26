/* publish/drafts.h: decides what GitHub should show, and stores it as posts. Nothing here makes a
 * request. All of it runs inside the caller's write transaction. */
#pragma once
#include "publish/texts.h"
#include "store/registry.h"

/* The issue and the status of an active branch, as far as the policy lists them. */
MUST_USE bool draft_branch(Store *store, const RepoState *repo, const BranchReport *report,
                           GError **error);
/* The last words of the issues whose branches are no longer active. */
MUST_USE bool draft_ended_issues(Store *store, const RepoState *repo, GError **error);
/* The comments on PRs: those that exist, and one for each PR whose first alert has opened. */
MUST_USE bool draft_comments(Store *store, const RepoState *repo, GError **error);

/* The statuses on the heads of open backports. */
MUST_USE bool draft_reviews(Store *store, RepoId repo, GError **error);

/* How a comment's commands went. Borrows all that it points at. */
typedef struct {
    int64_t comment_id;
    int number;           /* of the PR or issue that it is on */
    const char *outsider; /* its author, if that is someone who may not decide */
    unsigned n_commands;
    const GArray *refused; /* of RefusedCommand */
    bool is_edit;
} CommandOutcome;

/* The reaction to that comment, and the reply if something in it was refused. */
MUST_USE bool draft_answer(Store *store, const RepoState *repo, const CommandOutcome *outcome,
                           GError **error);
