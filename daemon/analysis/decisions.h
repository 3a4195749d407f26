/* analysis/decisions.h: what people decided, which overrules the evidence. */
#pragma once
#include "analysis/inquiry.h"

/* Applies each waive, link and unlink, in the order in which they were made. */
void decisions_apply(Inquiry *inquiry);
