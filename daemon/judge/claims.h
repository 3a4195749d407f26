/* judge/claims.h: links from what a change says about itself, and how far they are believed. */
#pragma once
#include "judge/inquiry.h"

/* Trailers, declarations and forward ports that name a source. */
void claims_link(Inquiry *inquiry);

/* Claims that name another backport. Runs once that one's links of every kind are known. */
void claims_follow_chains(Inquiry *inquiry);

/* Holds the claims against the patches: drops, contradicts or doubts them. */
void claims_weigh(Inquiry *inquiry);

/* Whether both patches are known, and have nothing in common. */
bool claim_is_unsupported(Inquiry *inquiry, const Link *link);
