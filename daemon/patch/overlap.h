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
/* Whether that is a line of one of the source's files, and has not been seen. */
bool coverage_lacks(const Coverage *coverage, const PatchFile *file, LineHash line);
Overlap coverage_overlap(const Coverage *coverage);
FileOverlap coverage_of_file(const Coverage *coverage, guint index);

/* For a single change. */
Overlap patch_overlap(const Patch *source, const Patch *change, Direction direction);
/* How many lines. */
guint patch_files_share(const PatchFile *one, const PatchFile *other, Direction direction);

/* Sets `first` to a run of the files of `change` that may be `file`, and returns its length: the
 * one at its path, else those of its name or its former name, else one with its lines. */
guint patch_find_partners(const Patch *source, const PatchFile *file, const Patch *change,
                          Direction direction, const PatchFile **first);
/* Where the source changes go.mod and tools/go.mod, each stands only for itself. */
bool patch_may_stand_for(const Patch *source, const PatchFile *file, const PatchFile *partner);
