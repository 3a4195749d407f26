/* analysis/concerns.h: what deserves an alert, and from when. */
#pragma once
#include "analysis/inquiry.h"
#include "store/results.h"

void concerns_draft(Inquiry *inquiry, const Standing *standing, Draft *draft);
