/* text/grammar/passage.h: reads a title, or a body with its headings, lists and copied parts.
 * The text comes from text/grammar/markup.h, and must outlive the reading. */
#pragma once
#include "text/grammar/finding.h"

/* The title comes first: it says what the body's lists are. */
void passage_read_title(Reading *reading, ReferenceSite site, Span title);
void passage_read_body(Reading *reading, ReferenceSite site, Span prose);
