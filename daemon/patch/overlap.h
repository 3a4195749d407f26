/* patch/overlap.h: how much of one patch, the source, is in others. */
#pragma once
#include "patch/patch.h"

/* Counts of a source's changed lines and files, against the changes that may carry it. */
typedef struct {
    guint source_lines;
    guint change_lines;
    guint shared;
    guint comparable; /* the source's lines in files that the changes touch too */
    guint code_lines; /* the source's lines outside tests, docs and notes */
    guint shared_code;
    guint files;
    guint files_touched;
} Overlap;

/* The same for one of the source's files. */
typedef struct {
    guint lines, shared;
    guint added, shared_added;
    const PatchFile *partner; /* the last file that stood for it; NULL if no change touches it */
} FileOverlap;

/* Which lines of one source have been seen so far, in any number of changes. */
typedef struct Coverage Coverage;

/* Borrows `source`. */
Coverage *coverage_new(const Patch *source);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

/* Returns how many lines it saw for the first time. Accepts NULL. */
guint coverage_add(Coverage *coverage, const Patch *change, Direction direction);
/* Forgets about the source's lines that are not in `filter`, as if it had never had them. */
void coverage_restrict(Coverage *coverage, const Patch *filter);
Overlap coverage_overlap(const Coverage *coverage);
FileOverlap coverage_of_file(const Coverage *coverage, guint index);

/* For a single change. */
Overlap patch_overlap(const Patch *source, const Patch *change, Direction direction);
