/* text/grammar/change_flags.h: what a change says of itself as a whole, with no target named. */
#pragma once
#include "text/grammar/finding.h"

/* Each adds to the flags of `reading`. */
void stance_read_title(Reading *reading, Span title);
void stance_read_body(Reading *reading, Span prose);
