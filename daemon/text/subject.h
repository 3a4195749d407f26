/* text/subject.h: titles and commit subjects, without what backporting adds to them. */
#pragma once
#include <glib.h>

#include "text/version.h"

/* A form in which a backport's title equals its source's: folded case, and no branch tags,
 * backport formulas or closing PR numbers. "" if nothing else is left. The caller owns it. */
char *subject_key(const char *title);

/* The next seven take a key. */

/* For `Revert "X"` and its like, the key of X; else NULL. The caller owns it. */
char *subject_reverted_key(const char *key);

/* For `Reland "X"`, `Reapply "X"` and their like, the key of X; else NULL. The caller owns it. */
char *subject_relanded_key(const char *key);

/* "Release 1.4.2", "Bump the version", "Update the changelog for 1.4.2". */
bool subject_is_release_chore(const char *key);

/* More widely: "Bump the images", "Update the version numbers", "Set the toolchain to 1.22". */
bool subject_sets_a_version(const char *key);

/* For "Bump the images to v1.4.2", that version; else one with no parts. */
Version subject_bumped_version(const char *key);

/* "Update Go to 1.22.4", "vendor: example.org/net v0.17.0": of anything that has a version. */
bool subject_updates_something(const char *key);

/* For "Bump X from 1.0 to 1.1" and its like: what is updated, and to which version. The caller
 * owns the result; NULL for any other title. */
char *subject_updated_dependency(const char *key, Version *version);

/* The words that tell one title from another, as sorted hashes. The caller owns them. */
GArray *subject_words(const char *key);
/* The share of two titles' words that both have, from 0 to 1. */
double subject_similarity(GArray *words, GArray *others);
