/* text/grammar/negations.h: the words around a wording that take back some or all of it.
 * Both functions take a shape (text/grammar/phrases.h). */
#pragma once
#include "text/grammar/finding.h"

/* What `wording`, a part of `shape` that would mean `meaning` alone, means where it stands. */
Meaning negations_apply(Meaning meaning, Span shape, Span wording);

/* Whether only part of the run in question is said to have come, or gone. */
bool negations_say_partial(Span shape);
