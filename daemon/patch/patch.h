/* patch/patch.h: a change as the fingerprints of its files, and how much of one is in others. */
#pragma once
#include <glib.h>
#include <stdbool.h>

#include "model/fingerprint.h"

typedef struct {
    const Fingerprint *print;
    const char *name; /* without its folders, which differ between branches */
    bool is_code;
} PatchFile;

typedef struct {
    PatchFile *files; /* by name */
    guint n_files;
    guint n_lines;
    bool has_code;
    bool shows_lines;
    bool is_opaque; /* a file's lines are not shown, or files are missing: absence proves nothing */
} Patch;

/* Borrows `prints` for as long as it lives. `truncated`: GitHub listed only some of the files. */
Patch *patch_new(const Fingerprint *prints, guint n_prints, bool truncated);
void patch_free(Patch *patch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Patch, patch_free)

/* Counts of a source's changed lines and files, against the changes that may carry it. */
typedef struct {
    guint source_lines;
    guint change_lines;
    guint shared;
    guint comparable; /* the source's lines in files that the changes touch too */
    guint code_lines; /* the source's lines outside tests and docs */
    guint shared_code;
    guint files;
    guint files_touched;
} Overlap;

typedef enum {
    DIRECTION_SAME,
    DIRECTION_INVERSE, /* looks for the lines that would undo the source */
} Direction;

/* Which lines of one source have been seen so far, in any number of changes. */
typedef struct Coverage Coverage;

/* Borrows `source`. */
Coverage *coverage_new(const Patch *source);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

/* Returns how many lines it saw for the first time. */
guint coverage_add(Coverage *coverage, const Patch *change, Direction direction);
/* Forgets about the source's lines that are not in `filter`, as if it had never had them. */
void coverage_restrict(Coverage *coverage, const Patch *filter);
Overlap coverage_overlap(const Coverage *coverage);
/* The paths of the source's files that no change touches. The caller owns the array alone. */
GPtrArray *coverage_untouched_paths(const Coverage *coverage);

/* The same for a single change. */
Overlap patch_overlap(const Patch *source, const Patch *change, Direction direction);
