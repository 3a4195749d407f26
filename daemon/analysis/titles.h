/* analysis/titles.h: links from an equal title, where the patches back it. */
#pragma once
#include "analysis/inquiry.h"

/* Runs after the content has been matched, which decides between PRs that share a title. */
void titles_link(Inquiry *inquiry);

/* Whether the change's title, or the subject of one of its commits, is the source's title. */
bool titles_agree(Inquiry *inquiry, const Change *change, Pr *source);

/* The sources, in merge order, whose title or one of whose commits has this subject_key(). */
const GPtrArray *titles_find(Inquiry *inquiry, const char *key);

/* The subject_key() of its title. */
const char *pr_key(Inquiry *inquiry, Pr *pull);
