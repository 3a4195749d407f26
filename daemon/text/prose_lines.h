/* text/prose_lines.h: the lines of a comment in which a command may stand. */
#pragma once
#include "text/pattern.h"

/* Of Span, borrowed from `body`: the lines outside fenced code, HTML comments and HTML quotations.
 * The caller owns the array. */
GArray *prose_lines(const char *body);
