/* text/requests_names.h: which branches a name in a request means. People write a branch's name,
 * its version (1.4 for release/1.4.x) or one of its releases (v1.4.3).
 * Each function adds to `request`. */
#pragma once
#include "text/pattern.h"
#include "text/requests.h"

/* The most telling comes first. */
typedef enum {
    NAME_FOUND,   /* one or more branches that exist */
    NAME_ABSENT,  /* a version or a release branch's name that no branch has */
    NAME_GENERIC, /* only words such as "the stable branch" */
    NAME_OTHER,   /* words that do not look like a branch */
} NameKind;

/* An absent name adds nothing, since only the caller knows whether "64" is meant as a branch. */
NameKind name_resolve(const RequestScope *scope, const char *text, Request *request);
void name_add_absent(const RequestScope *scope, const char *name, Request *request);

/* Every line of a series: 8.17 and 8.18 for "8". False if there is none. */
bool name_resolve_series(const RequestScope *scope, const char *name, Request *request);
/* Every line from that version on. */
void name_resolve_onwards(const RequestScope *scope, const char *name, Request *request);
/* The line of each release that a milestone's title names. False if it names no release. */
bool name_resolve_releases(const RequestScope *scope, const char *title, Request *request);
