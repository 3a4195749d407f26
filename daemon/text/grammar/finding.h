/* text/grammar/finding.h: what the readers of titles, bodies and branch names report, before
 * text/references.c weighs their reports against each other. */
#pragma once
#include "model/reference.h"
#include "text/grammar/targets.h"

typedef enum {
    MEANS_NOTHING,  /* named, and the text does not say why */
    MEANS_ASIDE,    /* named for some other reason than that it is carried */
    MEANS_LEFT_OUT, /* said not to be carried */
    MEANS_STEP,     /* an earlier backport, whose own source is named as well */

    MEANS_CARRIES,         /* stated */
    MEANS_CARRIES_IMPLIED, /* in words that have other uses too */
    MEANS_CARRIES_GUESSED, /* by position alone: gives way to what is stated */

    MEANS_REVERTS,
    MEANS_FIXES,
    MEANS_FOLLOWS,
    MEANS_SUFFIX,
    MEANS_LANDING,
    MEANS_FORWARD_PORT,
    MEANING_COUNT
} Meaning;

static inline bool meaning_is_claim(Meaning meaning)
{
    return meaning >= MEANS_CARRIES && meaning <= MEANS_CARRIES_GUESSED;
}

typedef struct {
    Target target;
    Meaning meaning;
    ReferenceSite site;
    Span sentence;
    bool partial;
    bool additional; /* "also backports": it does not claim to be the whole list */
    guint section;   /* how many horizontal rules stand above it */
    guint formula;   /* a hash of the words that lead up to it */
} Finding;

/* The reading of one PR or commit. Findings borrow from the texts that were read. */
typedef struct {
    Home home;
    bool may_claim;
    bool announced;    /* the title, head branch or body calls the change a backport */
    bool release;      /* the title is that of a release, whose lists are changelogs */
    bool changelog;    /* the title is that of a change to the release notes */
    bool says_partial; /* of the change as a whole */
    GArray *findings;
} Reading;

static inline Finding *reading_at(const Reading *reading, guint index)
{
    return &g_array_index(reading->findings, Finding, index);
}
