/* text/grammar/sentence.h: reads one sentence by the table of conventions. */
#pragma once
#include "text/grammar/finding.h"

/* The last run that was named and not claimed: what "it" would mean. */
typedef struct {
    guint first, count; /* among the findings */
    guint reach;        /* for how many more sentences; 0 if there is none */
} Antecedent;

/* What a sentence takes from the text around it. */
typedef struct {
    ReferenceSite site;
    unsigned places; /* a set of Place */
    guint section;
    guint room;     /* how many more targets its text may have */
    Meaning listed; /* for the first sentence of a list item: what the list says of its subject */
    bool copied;    /* it is not this change's own account of itself, and so claims nothing */
    bool indented;  /* or a list's item: such a line quotes a footer, and is none */
    Antecedent antecedent;
} Setting;

/* Appends its findings, and updates `room`, `copied` and `antecedent`. */
void sentence_read(Reading *reading, Setting *setting, Span sentence);
