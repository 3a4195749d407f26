/* cli/output/width.h: printable text, measured in a terminal's cells. */
#pragma once
#include <glib.h>

size_t text_width(const char *text);

/* At most `width` cells, with a closing ellipsis if it was cut. The caller owns the result. */
char *text_cut(const char *text, size_t width);
/* Lines of at most `width` cells, broken at spaces where possible; at least one. The caller owns
 * the result. */
GPtrArray *text_wrap(const char *text, size_t width);
