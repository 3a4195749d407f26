/* analysis/requests.h: what people and the policy ask for in so many words. */
#pragma once
#include "analysis/inquiry.h"

/* Reads labels, milestones and comments. It comes before retirement, which a request puts off. */
void requests_read(Inquiry *inquiry);

/* Adds `everything` and `paths`, stops the wanting on retired branches, recalls what was wanted
 * before, and asks for the patches of what is wanted. */
void requests_complete(Inquiry *inquiry);

/* Bots take a label off when they open the backport: such a request still stands. */
void requests_restore_lapsed(Inquiry *inquiry);

/* Keeps the first kind of request in the order of WantedBy, and of that kind the earliest. */
void standing_ask(Standing *standing, Want want);
bool standing_is_wanted(const Standing *standing);
