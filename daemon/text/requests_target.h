/* text/requests_target.h: which lines a name in a request means. People write a branch's name,
 * its version (1.4 for release/1.4.x) or one of its releases (v1.4.3). */
#pragma once
#include "text/pattern.h"
#include "text/requests.h"

/* The most telling comes first. */
typedef enum {
    TARGET_FOUND,   /* one or more lines, or the default branch */
    TARGET_ABSENT,  /* a version or a release branch's name, but not one of the lines */
    TARGET_UNNAMED, /* only words such as "the stable branch" */
    TARGET_OTHER,   /* words that do not look like a branch */
} Target;

/* Sets `effects`, which has one entry for each line, for the lines that `name` means. */
Target target_resolve(const RequestScope *scope, const char *name, RequestEffect *effects);

/* The same for each release that a milestone's title names. False if it names none. */
bool target_resolve_releases(const RequestScope *scope, const char *title, RequestEffect *effects);
