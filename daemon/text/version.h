/* text/version.h: the versions in the names of branches and tags. */
#pragma once
#include <glib.h>
#include <stdbool.h>

enum {
    VERSION_MAX_PARTS = 4,
    VERSION_MAX_FAMILY = 96
};

typedef struct {
    int n_parts; /* 0: the name holds no version. Wildcards are not counted: 12.9.x has two */
    int parts[VERSION_MAX_PARTS];
    bool is_line; /* a branch's: it stands for all the releases that start with these parts */
    /* The name without its version: equal for one series of lines. */
    char family[VERSION_MAX_FAMILY];
} Version;

Version version_of_branch(const char *name);
Version version_of_tag(const char *name);

/* By number, so that 1.10 follows 1.4. Like strcmp. A line follows the narrower lines that were
 * cut from it (2.x follows 2.4.x), and a name without a version comes first. */
int version_compare(const Version *a, const Version *b);
/* Whether `release` (1.4.3) belongs to `line` (1.4). */
bool version_is_on_line(const Version *release, const Version *line);
/* v1.4.0rc1, 1.4.0-beta.2, 1.5.0.dev0; but not 1.4.0.post1. */
bool version_tag_is_prerelease(const char *name);
/* The tag from its first number on: 1.4.2-rc.1 of widget-v1.4.2-rc.1. Borrowed. */
const char *version_in_tag(const char *name);
/* Whether two names are of one release: v1.4.0-rc.1 and 1.4.0rc1. */
bool version_names_agree(const char *one, const char *other);
/* What a tag of the repository `repo` (owner/name) releases, in lower case: "api" for api/v1.4.2.
 * "" for the project itself: v1.4.2, release-1.4.2 or widget-1.4.2. The caller owns the result. */
char *version_series(const Version *tag, const char *repo);
