/* text/grammar/sentence.h: reads one sentence by the table of conventions. */
#pragma once
#include "text/grammar/finding.h"

/* What a sentence takes from the text around it. */
typedef struct {
    ReferenceSite site;
    unsigned places; /* a set of Place */
    guint section;
    guint room;     /* how many more targets its text may have */
    Meaning listed; /* for the first sentence of a list item: what the list says of its subject */
    bool copied;    /* it is not this change's own account of itself, and so claims nothing */
} Setting;

/* Appends its findings, and updates `room` and `copied`. */
void sentence_read(Reading *reading, Setting *setting, Span sentence);
