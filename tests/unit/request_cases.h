/* Tables of labels, comments and texts, each with what it asks. */
#pragma once
#include "text/requests.h"

#define TWO "1.4.x 1.10.x"
#define NEWEST "newest:1.4.x newest:1.10.x"

typedef Request *Reader(const RequestScope *scope, const char *text);

/* In `branches`, "?stable" exists and is not tracked. `expected` is what is asked of them, in the
 * form "1.4.x skip:1.10.x stray:2.0", or "unclear". */
typedef struct {
    const char *branches, *text, *expected;
} Case;

void check(const Policy *policy, Reader *read, Case one);
/* `policy` may be NULL, for the defaults. A case with no text ends `cases`. */
void check_each(const Policy *policy, Reader *read, const Case *cases);
/* Each of `texts`, which | divides, asks the same of 1.4.x and 1.10.x. */
void check_alike(Reader *read, const char *texts, const char *expected);
