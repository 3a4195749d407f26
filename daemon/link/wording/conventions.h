/* link/wording/conventions.h: the table of wordings, and what each one means.
 *
 * A wording is a pattern over a sentence's shape: the sentence in lower case with single spaces,
 * in which each run of targets ("#1, #2 and #3") has become one character. */
#pragma once
#include "link/wording/finding.h"

enum {
    SHAPE_FOCUS = '%',   /* the run in question */
    SHAPE_CLAIMED = '~', /* an earlier run that is carried */
    SHAPE_OTHER = '#',
};

/* Where a run stands. A convention may ask for any of these. */
typedef enum {
    PLACE_TITLE = 1 << 0,  /* a PR's title or a commit's subject */
    PLACE_COMMIT = 1 << 1, /* anywhere in a commit's message */
    PLACE_BODY = 1 << 2,   /* a PR's description */
    PLACE_QUOTED = 1 << 3, /* within quotation marks, where only conventions that ask for it hold */
} Place;

typedef struct {
    Meaning meaning;
    bool closes; /* a tool's formula, after which it copies the source's description */
    bool partial;
} Sense;

/* `places` is a set of Place. Without `may_claim`, the wordings of claims are not tried. */
Sense convention_find(Span shape, unsigned places, bool may_claim);

/* Whether the words about the run in focus say that only part of it came or went. */
bool convention_says_partial(Span shape);
