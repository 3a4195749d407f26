/* rank/reasons.h: why a change got its score, in a few plain words. */
#pragma once
#include "rank/model.h"

/* Such as `security label; this project backports 9 of 10 with "parser" in the title`.
 * `features` is of Feature. Never empty. The caller owns the result. */
char *reasons_describe(const Model *model, const GArray *features);
