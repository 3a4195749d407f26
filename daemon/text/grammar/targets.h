/* text/grammar/targets.h: the spellings of a PR, an issue or a commit. */
#pragma once
#include "text/pattern.h"

/* The repository and branch that a text belongs to. Borrowed. */
typedef struct {
    const char *const *names; /* owner/name; NULL ends it */
    const char *base;         /* "" if there is none */
} Home;

/* Has either a number or a hash. Borrows from the text. */
typedef struct {
    Span text;
    Span repo; /* empty for the text's own repository */
    int number;
    Span sha;
    int pull;   /* of a hash: the PR whose commit the address shows, or 0 */
    bool issue; /* spelled as only an issue is */
    bool bare;  /* a number with no `#` */
} Target;

/* A quick test with no false negatives, for text that still has its markup. */
bool targets_may_be_in(Span text);

/* Appends the Targets of `text` to `targets`, in order, until that holds `limit`. */
void targets_find(const Home *home, Span text, GArray *targets, guint limit);

bool target_equal(const Target *a, const Target *b);

/* The value of up to nine digits. */
int target_number(Span digits);
