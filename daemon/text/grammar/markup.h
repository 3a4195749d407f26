/* text/grammar/markup.h: reduces Markdown and HTML to what the author says in their own voice. */
#pragma once
#include "text/pattern.h"

/* Comments, quotations, code blocks and struck-out text are gone, links are bare addresses, and
 * wrapped lines are joined. Headings, bullets, tables and rules remain. The caller owns it. */
GString *markup_to_prose(Span text);

/* The lines in which a command may stand, as they were typed: those outside fenced code, HTML
 * comments and HTML quotations. The caller owns the result. */
GStrv markup_own_lines(Span text);

/* Respells typographic quotes, dashes and spaces, and drops what cannot be seen. */
void markup_plain_characters(GString *text);

/* As markup_to_prose(), for a title, which has no blocks. */
GString *markup_to_line(Span text);
