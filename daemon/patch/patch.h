/* patch/patch.h: a change as the fingerprints of its files. */
#pragma once
#include "base/arena.h"
#include "model/fingerprint.h"
#include "patch/paths.h"

typedef struct {
    const Fingerprint *print;
    const char *name; /* without its folders, which differ between branches */
    PathKind kind;
    /* Ascending, each once. A line that is both removed and added was only moved or indented, and
     * is left out. If that leaves none, they stand as lines of a third kind, which match only each
     * other. */
    const LineHash *lines;
    guint n_lines;
    bool only_moves;
    bool is_by_a_tool; /* a lock file, or part of a large update of vendored code */
} PatchFile;

typedef struct {
    const PatchFile *files; /* by name, then path */
    guint n_files;
    guint n_lines;
    bool has_code;
    bool shows_lines;
    bool is_cut_off; /* GitHub listed only some of the files */
    bool is_opaque;  /* that, or a file's lines are not shown: absence proves nothing */
} Patch;

typedef enum {
    DIRECTION_SAME,
    DIRECTION_INVERSE, /* looks for the lines that would undo the source */
} Direction;

/* Borrows `prints`, of Fingerprint. */
const Patch *patch_new(Arena *arena, const GPtrArray *prints, bool is_cut_off);
bool patch_has_kind(const Patch *patch, PathKind kind);

/* The line that stands for the file's line `index` in a change of that direction. */
static inline LineHash patch_file_line(const PatchFile *file, guint index, Direction direction)
{
    return file->lines[index] ^
           (direction == DIRECTION_INVERSE && !file->only_moves ? LINE_ADDED : 0);
}

bool patch_file_has(const PatchFile *file, LineHash line);

/* NULL if the patch does not touch that path. */
const PatchFile *patch_find_path(const Patch *patch, const char *path);
/* Sets `first` to a run of the files with that name, and returns its length. */
guint patch_find_name(const Patch *patch, const char *name, const PatchFile **first);
/* Whether they change a file of code with the same name. It holds if either patch is unknown. */
bool patches_may_share_a_file(const Patch *one, const Patch *other);
