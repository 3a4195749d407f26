/* analysis/claims.h: links from what a change says about itself. */
#pragma once
#include "analysis/inquiry.h"

/* Trailers, declarations and forward ports that name a source. */
void claims_link(Inquiry *inquiry);

/* Claims that name another backport. Runs once that one's links of every kind are known. */
void claims_follow_chains(Inquiry *inquiry);
