/* patch/fingerprint.h: reduces a changed file to the hashes of its changed lines.
 * Fingerprints are stored, so the hash is part of the database's format. */
#pragma once
#include "model/fingerprint.h"
#include "model/git.h"

/* Context, and lines with no letter, digit or `_`, are left out. The caller owns the result. */
Fingerprint *fingerprint_file(const ChangedFile *file);

/* An added line that opens a conflict. */
LineHash line_hash_of_conflict(void);
/* For qsort() and bsearch(). */
int line_hash_compare(const void *a, const void *b);
