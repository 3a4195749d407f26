/* analysis/branches.h: the release branches, which of them are active, and how far back to read. */
#pragma once
#include "analysis/inquiry.h"

/* Fills inquiry->branches, each traced through the graph. */
void branches_find(Inquiry *inquiry);

/* Once the requests are read: retires the quiet ones. */
void branches_retire(Inquiry *inquiry);

/* Sets inquiry->next_read_since. It only moves back, so that nothing stored falls out of sight. */
void branches_set_read_since(Inquiry *inquiry);
