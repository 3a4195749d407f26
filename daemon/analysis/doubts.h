/* analysis/doubts.h: a claim is not proof. This holds each against the patches. */
#pragma once
#include "analysis/inquiry.h"

/* Drops, contradicts or lowers to `likely` the claims that the patches speak against. */
void doubts_weigh(Inquiry *inquiry);

/* Whether both patches are known, and have nothing in common. */
bool link_is_unsupported(Inquiry *inquiry, const Link *link);

/* For a change whose patch is known: its own lines, against the sources that its content shows. */
Overlap change_explained_lines(Inquiry *inquiry, const Change *change);
