/* Tables of texts and what they should be read as. All are of PR 900 to release-2.7 of
 * acme/widgets, which was once acme/gadgets. */
#pragma once
#include "text/references.h"

#define HOME "https://github.com/acme/widgets"
#define SHA "0a1b2c3d4e5f60718293a4b5c6d7e8f901234567"

enum {
    OWN_NUMBER = 900
};

typedef struct {
    const char *text;     /* "{Ports|Picks} #31" stands for two texts */
    const char *expected; /* as describe_references() gives it */
} Wording;

/* Each returns an array of Reference, which the caller owns. */
GPtrArray *read_pull(PullText pull);
GPtrArray *as_title(const char *text);
GPtrArray *as_body(const char *text);
/* As the body of a PR whose title calls it a backport, and names no source. */
GPtrArray *in_a_backport(const char *body);
GPtrArray *as_head(const char *text);
GPtrArray *as_commit(const char *text);

/* "backport?~ 31, suffix 40": the kind or form, `?` if tentative, `~` if partial, and the target.
 * Plain mentions are left out. The caller owns the result. */
char *describe_references(const GPtrArray *references);

/* Prints every case that is read otherwise before it fails. */
void assert_wordings(GPtrArray *(*reader)(const char *), const Wording *cases, size_t count);
