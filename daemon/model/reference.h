/* model/reference.h: a PR, issue or commit that a text names, and what the text says of it. */
#pragma once
#include <glib.h>
#include <stdbool.h>

typedef enum {
    REFERENCE_BACKPORT, /* "this change carries that one" */
    REFERENCE_REVERT,   /* "this change takes that one out" */
    REFERENCE_FIXES,    /* "Fixes #1", "a regression introduced in #1", "Fixes: <sha>" */
    REFERENCE_FOLLOWUP, /* "Follow-up to #1" */
    REFERENCE_MENTION,
    REFERENCE_KIND_COUNT
} ReferenceKind;

/* Some references mean one thing on the default branch and another on a release branch. The text
 * cannot tell which, so they are mentions, and their form leaves the rest to the analysis. */
typedef enum {
    FORM_PLAIN,
    FORM_SUFFIX,       /* a commit's subject ends in (#1): its own PR, or the one it came from */
    FORM_LANDING,      /* "this commit is the work of PR 1": PR-URL:, Merge pull request #1 */
    FORM_FORWARD_PORT, /* "this change repeats that one, which went to a release branch first" */
    FORM_COUNT
} ReferenceForm;

typedef enum {
    SITE_TITLE,
    SITE_BODY,
    SITE_HEAD, /* the name of the head branch */
    SITE_COMMIT,
    SITE_COUNT
} ReferenceSite;

extern const char *const REFERENCE_KIND_NAMES[REFERENCE_KIND_COUNT];
extern const char *const REFERENCE_FORM_NAMES[FORM_COUNT];
extern const char *const REFERENCE_SITE_NAMES[SITE_COUNT];

/* Names either a number or a hash. Owns its strings. */
typedef struct {
    ReferenceKind kind;
    ReferenceForm form;
    ReferenceSite site;
    char *repo; /* NULL for the text's own repository */
    int number;
    char *sha;      /* lowercase, at least 7 digits */
    bool partial;   /* the text says that only part of it came, or was reverted */
    bool tentative; /* a claim inferred from its context: patches that differ outweigh it */
    char *excerpt;  /* the words that said so: one short line */
} Reference;

void reference_free(Reference *reference);
