/* publish/issue_text.h: the words of a branch's issue. The caller owns each result. */
#pragma once
#include "store/rows.h"

/* What the gate says of an active branch. Borrows all that it points at. */
typedef struct {
    const BranchRow *branch;
    const GPtrArray *blockers; /* of BackportRow, in merge order; NULL when none does */
    const GPtrArray *unseen;   /* of UnseenRow; may be NULL */
} BranchReport;

char *issue_text_title(const char *branch);
/* `suggestions` is of SuggestionRow, the best first. */
char *issue_text_for_branch(const BranchReport *report, const GPtrArray *suggestions);
char *issue_text_for_ended_branch(const char *branch);
