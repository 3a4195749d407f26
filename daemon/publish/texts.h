/* publish/texts.h: the words of our comments and issues. The caller owns each result. */
#pragma once
#include "base/array.h"
#include "store/rows.h"

/* The comment on a PR. `rows` is of BackportRow, one for each branch and at least one; `alerts` is
 * of AlertRow, the PR's open ones, and may be NULL. */
char *comment_text_for_pull(const GPtrArray *rows, const GPtrArray *alerts);

typedef struct {
    const char *line; /* a command, as it was written */
    char *fault;
} RefusedCommand;

/* The reply to a comment with `n_commands` commands, of which `refused`, of RefusedCommand, failed.
 * With none refused, it is what that reply becomes once the comment has been mended. */
char *comment_text_for_reply(const char *subject, const GArray *refused, unsigned n_commands);

/* What the gate says of an active branch. Borrows all that it points at. */
typedef struct {
    const BranchRow *branch;
    const GPtrArray *blockers; /* of BackportRow, in merge order; NULL when none does */
    const GPtrArray *unseen;   /* of UnseenRow; may be NULL */
    unsigned n_unnamed;        /* further blockers, which are quiet security fixes */
    bool lacks_issues;
} BranchReport;

static inline unsigned report_count_blockers(const BranchReport *report)
{
    return array_length(report->blockers) + report->n_unnamed;
}

char *issue_text_title(const char *branch);
/* `suggestions` is of SuggestionRow, the best first. */
char *issue_text_for_branch(const BranchReport *report, const GPtrArray *suggestions);
char *issue_text_for_ended_branch(const char *branch);
