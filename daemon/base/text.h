/* base/text.h: text for people to read. The caller owns each result that is not const. */
#pragma once
#include <glib.h>
#include <stdint.h>

/* One line of valid UTF-8. Control characters, line breaks and the marks that reorder text on a
 * terminal become spaces. NULL gives "". */
char *text_printable(const char *text);

/* The first line of `text`, cut to at most `max_characters` with a closing ellipsis. */
char *text_first_line(const char *text, size_t max_characters);

/* The wording for `count` things. */
const char *text_plural(int64_t count, const char *one, const char *many);
