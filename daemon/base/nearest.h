/* base/nearest.h: the name that someone probably meant to type. */
#pragma once
#include <glib.h>

/* The first of `names` with the smallest edit distance from `typed`, letter case aside. Borrowed.
 * NULL if none is close: that is, if more than half of the longer text would have to change. */
const char *nearest_name(const char *typed, const char *const *names, size_t count);
/* "; did you mean 'x'?", or "" if none of `names` is close. The caller owns the result. */
char *nearest_hint(const char *typed, const GPtrArray *names);
