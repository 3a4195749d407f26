/* rank/prior.h: what is believed of a change before its repository has taught anything.
 *
 * A trait is a feature like any other, but its weight starts from a stated belief instead of from
 * nothing. The project's own examples then outweigh that belief as they grow in number. */
#pragma once
#include "text/pattern.h"

typedef enum {
    TRAIT_ANY, /* every change has it */
    TRAIT_SECURITY_LABEL,
    TRAIT_SECURITY,
    TRAIT_CRASH,
    TRAIT_REGRESSION,
    TRAIT_BUG_LABEL,
    TRAIT_FIX,
    TRAIT_FEATURE,
    TRAIT_REMOVAL,
    TRAIT_CHORE,
    TRAIT_BOT,
    TRAIT_MENDS_BACKPORT,
    TRAIT_MENDS_WHAT_IS_ABSENT,
    TRAIT_COUNT
} Trait;

typedef struct {
    const char *name;
    const char *reason; /* NULL if it is never given as one */
    double odds;        /* the factor by which it is believed to change the odds of a backport */
    bool quotes;        /* the reason goes on with the words that showed the trait */
} Belief;

extern const Belief BELIEFS[TRAIT_COUNT];

typedef enum {
    PLACE_TITLE,
    PLACE_BODY,
    PLACE_LABEL,
    PLACE_AUTHOR,
} Place;

/* For each Trait that `text` shows, sets its element to the words that show it. */
void prior_find_traits(Place place, Span text, Span words[TRAIT_COUNT]);
