/* text/requests_label.h: what a label says, by convention.
 *
 * A label is read as words from one vocabulary, around at most one stretch that names branches:
 * [needs] [backport] [to] 3.13, or v2.1 [must] [backport]. So a word that we do not know makes it
 * unclear. The vocabulary need not grow: analysis/requests/habits.c learns a project's own labels.
 */
#pragma once
#include "text/requests.h"

typedef enum {
    LABEL_OTHER,     /* about something else */
    LABEL_SETTLED,   /* done; or failed, with no branch to go by */
    LABEL_FORWARD,   /* forward-port, which can ask only for the default branch */
    LABEL_REFUSED,   /* no-backport, dont-land-on-1.4 */
    LABEL_REQUEST,   /* needs-backport */
    LABEL_IF_NAMED,  /* a request only beside a branch: target/1.4 */
    LABEL_UNDER_WAY, /* in progress or failed: what a bot swaps a request for */
} LabelKind;

typedef struct {
    LabelKind kind;
    bool says_backport;
    bool says_needed;      /* needs-backport, whatever else it says */
    bool names_any_branch; /* so that its name needs no version: beta-nominated */
    RequestEffect unnamed; /* what it asks of each line if it names none: backport-all */
    char *names;           /* the stretch that may name branches; NULL if there is none */
} LabelReading;

LabelReading label_read(const RequestScope *scope, const char *label);
static inline bool label_may_ask(const LabelReading *reading)
{
    return reading->kind >= LABEL_REQUEST;
}

void label_reading_clear(LabelReading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LabelReading, label_reading_clear)
