/* text/subject.h: titles and commit subjects, without what backporting adds to them. */
#pragma once
#include <glib.h>

/* A form in which a backport's title equals its source's: folded case, and no branch tags,
 * backport formulas or closing PR numbers. "" if nothing else is left. The caller owns it. */
char *subject_key(const char *title);

/* For `Revert "X"` and its like, the key of X; else NULL. The caller owns it. */
char *subject_reverted_key(const char *title);

/* For `Reland "X"`, `Reapply "X"` and their like, the key of X; else NULL. The caller owns it. */
char *subject_relanded_key(const char *title);

/* The share of their telling words that two keys have in common, from 0 to 1. */
double subject_similarity(const char *key, const char *other_key);
