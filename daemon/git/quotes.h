/* git/quotes.h: the text of lines that the database knows only by their keys. */
#pragma once
#include "git/clone.h"

/* Of text, such as "src/a.c:12: +  check(length);": each changed line whose line_key() is among
 * `keys`, which is " KEY KEY ". `arguments` are those of `git cherry-pick`. The caller owns the
 * result. */
GPtrArray *patch_quote_lines(Clone *clone, const char *arguments, const char *keys);
