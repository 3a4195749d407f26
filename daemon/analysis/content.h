/* analysis/content.h: links from the changed lines alone. */
#pragma once
#include "analysis/inquiry.h"

/* Compares each source whose patch is known with the changes on all branches. */
void content_link(Inquiry *inquiry);
