/* judge/conclusions.h: turns a finished inquiry into rows for the store, and news for the log. */
#pragma once
#include "judge/inquiry.h"
#include "store/draft.h"

void conclusions_draft(Inquiry *inquiry, Draft *draft);

/* Of Notice: what happened to branches since the last conclusions. The caller owns the result. */
GPtrArray *conclusions_notices(Inquiry *inquiry);
