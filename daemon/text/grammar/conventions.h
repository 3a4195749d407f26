/* text/grammar/conventions.h: the table of wordings, and what each one means. */
#pragma once
#include "text/grammar/finding.h"

/* Where a run of targets stands. A convention holds only in the places that it asks for. */
typedef enum {
    IN_TITLE = 1 << 0,  /* a PR's title or a commit's subject */
    IN_COMMIT = 1 << 1, /* anywhere in a commit's message */
    IN_BODY = 1 << 2,   /* a PR's description */
    IN_QUOTES = 1 << 3, /* where no convention holds that does not ask for it */
    PLACES = IN_TITLE | IN_COMMIT | IN_BODY | IN_QUOTES,
} Place;

typedef enum {
    NEGATABLE = 1 << 4, /* the words around it can turn it into a denial, a plan or a report */
    CLOSES = 1 << 5,    /* after it, a tool copies the source's description */
    IN_PART = 1 << 6,
} Manner;

typedef struct {
    Meaning meaning;
    unsigned traits;     /* a set of Place and Manner */
    const char *example; /* a shape (text/grammar/phrases.h) that this row decides */
    FixedPattern wording;
} Convention;

/* The first convention that `shape` matches, or NULL. `places` is a set of Place. Without
 * `may_claim`, the wordings of claims are not tried. */
const Convention *convention_find(Span shape, unsigned places, bool may_claim, PatternMatch *match);

/* NULL past the end of the table. */
const Convention *convention_at(size_t index);
