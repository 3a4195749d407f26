#include "patch/patch.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "patch/paths.h"

enum {
    /* A file under another name counts only if this many lines, and most of it, are the same. */
    MOVED_FILE_MIN_LINES = 4,
    MOVED_FILE_MIN_PERCENT = 60,
    /* Looking for moved files compares every pair, so it is left out for sweeping changes. */
    MOVED_FILE_MAX_PAIRS = 10000,
};

typedef enum {
    LINE_UNSEEN,
    LINE_SEEN,
    LINE_IGNORED
} LineMark;

struct Coverage {
    const Patch *source;
    guint change_lines;
    guint8 *lines; /* a LineMark for each line, file after file */
    bool *touched; /* for each file */
};

static int compare_files(const void *a, const void *b)
{
    const PatchFile *left = a, *right = b;
    const int by_name = strcmp(left->name, right->name);

    return by_name ? by_name : strcmp(left->print->path, right->print->path);
}

Patch *patch_new(const Fingerprint *prints, guint n_prints, bool truncated)
{
    Patch *patch = g_new0(Patch, 1);

    patch->files = g_new(PatchFile, n_prints);
    patch->n_files = n_prints;
    patch->is_opaque = truncated;
    for (guint i = 0; i < n_prints; i++) {
        const Fingerprint *print = &prints[i];

        patch->files[i] =
            (PatchFile){print, path_file_name(print->path), path_is_code(print->path)};
        patch->n_lines += (guint)print->n_lines;
        patch->has_code |= patch->files[i].is_code;
        patch->shows_lines |= print->visible;
        patch->is_opaque |= !print->visible;
    }
    if (n_prints)
        qsort(patch->files, n_prints, sizeof(PatchFile), compare_files);
    return patch;
}

void patch_free(Patch *patch)
{
    if (!patch)
        return;
    g_free(patch->files);
    g_free(patch);
}

Coverage *coverage_new(const Patch *source)
{
    Coverage *coverage = g_new0(Coverage, 1);

    coverage->source = source;
    coverage->lines = g_new0(guint8, source->n_lines + 1);
    coverage->touched = g_new0(bool, source->n_files + 1);
    return coverage;
}

void coverage_free(Coverage *coverage)
{
    if (!coverage)
        return;
    g_free(coverage->lines);
    g_free(coverage->touched);
    g_free(coverage);
}

static int compare_hashes(const void *a, const void *b)
{
    const LineHash left = *(const LineHash *)a, right = *(const LineHash *)b;

    return (left > right) - (left < right);
}

/* Counts the unseen lines of `source` that `change` has, and marks them if `marks` is given. */
static guint find_lines(const Fingerprint *source, const Fingerprint *change, Direction direction,
                        guint8 *marks)
{
    guint found = 0;

    for (size_t i = 0; change->n_lines && i < source->n_lines; i++) {
        const LineHash line = source->lines[i] ^ (direction == DIRECTION_INVERSE ? LINE_ADDED : 0);

        if ((marks && marks[i] != LINE_UNSEEN) ||
            !bsearch(&line, change->lines, change->n_lines, sizeof line, compare_hashes))
            continue;
        found++;
        if (marks)
            marks[i] = LINE_SEEN;
    }
    return found;
}

static gboolean is_named_before(const void *file, const void *name)
{
    return strcmp(((const PatchFile *)file)->name, name) < 0;
}

static guint first_named(const Patch *patch, const char *name)
{
    return array_partition(patch->files, patch->n_files, sizeof(PatchFile), name, is_named_before);
}

static bool has_file_named(const Patch *patch, const char *name)
{
    const guint index = first_named(patch, name);

    return index < patch->n_files && strcmp(patch->files[index].name, name) == 0;
}

/* The files of `change` that stand for `file`: the same path, or else all of the same name. */
static guint find_namesakes(const Patch *change, const PatchFile *file, const PatchFile **first)
{
    const char *previous = file->print->previous_path;
    const char *name = file->name;
    guint count = 0;

    *first = change->n_files
                 ? bsearch(file, change->files, change->n_files, sizeof(PatchFile), compare_files)
                 : NULL;
    if (*first)
        return 1;
    if (previous && !has_file_named(change, name))
        name = path_file_name(previous);

    const guint start = first_named(change, name);
    while (start + count < change->n_files && strcmp(change->files[start + count].name, name) == 0)
        count++;
    *first = count ? &change->files[start] : NULL;
    return count;
}

/* If several files have the lines, they come from a sweeping edit and not from a move. */
static const PatchFile *find_moved(const Patch *source, const PatchFile *file, const Patch *change,
                                   Direction direction)
{
    const size_t n_lines = file->print->n_lines;
    const PatchFile *moved = NULL;

    if (n_lines < MOVED_FILE_MIN_LINES ||
        (guint64)source->n_files * change->n_files > MOVED_FILE_MAX_PAIRS)
        return NULL;
    for (guint i = 0; i < change->n_files; i++) {
        const PatchFile *other = &change->files[i];
        if (other->is_code != file->is_code || has_file_named(source, other->name))
            continue;

        const size_t found = find_lines(file->print, other->print, direction, NULL);
        if (found < MOVED_FILE_MIN_LINES ||
            found * 100 < MAX(n_lines, other->print->n_lines) * MOVED_FILE_MIN_PERCENT)
            continue;
        if (moved)
            return NULL;
        moved = other;
    }
    return moved;
}

guint coverage_add(Coverage *coverage, const Patch *change, Direction direction)
{
    const Patch *source = coverage->source;
    guint8 *marks = coverage->lines;
    guint found = 0;

    for (guint i = 0; i < source->n_files; marks += source->files[i++].print->n_lines) {
        const PatchFile *file = &source->files[i], *partners;
        guint count = find_namesakes(change, file, &partners);

        if (!count && (partners = find_moved(source, file, change, direction)))
            count = 1;
        coverage->touched[i] |= count > 0;
        for (guint k = 0; k < count; k++)
            found += find_lines(file->print, partners[k].print, direction, marks);
    }
    coverage->change_lines += change->n_lines;
    return found;
}

void coverage_restrict(Coverage *coverage, const Patch *filter)
{
    g_autoptr(Coverage) kept = coverage_new(coverage->source);

    coverage_add(kept, filter, DIRECTION_SAME);
    for (guint i = 0; i < coverage->source->n_lines; i++)
        if (kept->lines[i] == LINE_UNSEEN)
            coverage->lines[i] = LINE_IGNORED;
}

Overlap coverage_overlap(const Coverage *coverage)
{
    const Patch *source = coverage->source;
    const guint8 *marks = coverage->lines;
    Overlap overlap = {.change_lines = coverage->change_lines, .files = source->n_files};

    for (guint i = 0; i < source->n_files; i++) {
        const PatchFile *file = &source->files[i];
        guint lines = 0, seen = 0;

        for (size_t k = 0; k < file->print->n_lines; k++, marks++) {
            lines += *marks != LINE_IGNORED;
            seen += *marks == LINE_SEEN;
        }
        overlap.source_lines += lines;
        overlap.shared += seen;
        overlap.code_lines += file->is_code ? lines : 0;
        overlap.shared_code += file->is_code ? seen : 0;
        overlap.comparable += coverage->touched[i] ? lines : 0;
        overlap.files_touched += coverage->touched[i];
    }
    return overlap;
}

GPtrArray *coverage_untouched_paths(const Coverage *coverage)
{
    GPtrArray *paths = g_ptr_array_new();

    for (guint i = 0; i < coverage->source->n_files; i++)
        if (!coverage->touched[i])
            g_ptr_array_add(paths, coverage->source->files[i].print->path);
    return paths;
}

Overlap patch_overlap(const Patch *source, const Patch *change, Direction direction)
{
    g_autoptr(Coverage) coverage = coverage_new(source);

    coverage_add(coverage, change, direction);
    return coverage_overlap(coverage);
}
