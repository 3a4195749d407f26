/* analysis/conclusions.h: turns a finished inquiry into rows for the store, and news for the log.
 */
#pragma once
#include "analysis/inquiry.h"
#include "store/results.h"

typedef enum {
    NOTICE_BRANCH_FOUND, /* new, or active again */
    NOTICE_BRANCH_RETIRED,
    NOTICE_BRANCH_DELETED,
} NoticeKind;

/* News about a branch, for the log. Owns its strings. */
typedef struct {
    NoticeKind kind;
    char *branch;
    char *message;
} Notice;

void conclusions_draft(Inquiry *inquiry, Draft *draft);

/* Of Notice: what happened to branches since the last conclusions. The caller owns the result. */
GPtrArray *conclusions_notices(Inquiry *inquiry);
