/* text/change_kind.h: what kind of change a title and its labels speak of. */
#pragma once
#include <stdbool.h>

#include "model/change_kind.h"

/* `labels` has one on each line. They count before the title. */
ChangeKind change_kind_read(const char *title, const char *labels);

/* The title past a leading "[1.4.x]", which says nothing in that branch's notes. Borrowed. */
const char *change_title_past_branch(const char *title);

bool label_says_security(const char *label);
