/* judge/concerns.h: what deserves an alert, and from when. */
#pragma once
#include "judge/inquiry.h"
#include "store/draft.h"

void concerns_draft(Inquiry *inquiry, const Standing *standing, Draft *draft);
