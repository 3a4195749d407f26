/* analysis/carriers.h: adds up the changes that brought a PR to a branch, to see what did not come.
 */
#pragma once
#include "analysis/inquiry.h"

/* The first link that landed and is still in place, or NULL. Accepts NULL. */
const Link *carriers_first_landed(const Standing *standing);

/* For a PR that has landed: sets the standing's `carrier`, `partial` and `left_behind`. */
void carriers_add_up(Inquiry *inquiry, Standing *standing);

/* Whether one change, taken alone, brings only a part of its source. */
bool link_is_partial(Inquiry *inquiry, const Link *link);
