/* text/grammar/change_flags.h: what a change says of itself as a whole, with no target named. */
#pragma once
#include "text/grammar/finding.h"

/* Each adds to the flags of `reading`. */
void change_flags_read_title(Reading *reading, Span title);
void change_flags_read_body(Reading *reading, Span prose);
