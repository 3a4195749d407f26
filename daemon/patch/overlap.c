#include "patch/overlap.h"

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

typedef struct {
    guint8 *marks; /* a LineMark for each line */
    const PatchFile *partner;
} FileCoverage;

struct Coverage {
    const Patch *source;
    guint change_lines;
    guint8 *marks; /* of all files */
    FileCoverage files[];
};

Coverage *coverage_new(const Patch *source)
{
    Coverage *coverage = g_malloc0(sizeof *coverage + source->n_files * sizeof(FileCoverage));
    guint8 *marks = g_new0(guint8, source->n_lines + 1);

    coverage->source = source;
    coverage->marks = marks;
    for (guint i = 0; i < source->n_files; marks += source->files[i++].n_lines)
        coverage->files[i].marks = marks;
    return coverage;
}

void coverage_free(Coverage *coverage)
{
    if (!coverage)
        return;
    g_free(coverage->marks);
    g_free(coverage);
}

/* Counts the unseen lines of `source` that `change` has, and marks them if `marks` is given. */
static guint find_lines(const PatchFile *source, const PatchFile *change, Direction direction,
                        guint8 *marks)
{
    guint found = 0;

    for (guint i = 0; i < source->n_lines; i++) {
        if ((marks && marks[i] != LINE_UNSEEN) ||
            !patch_file_has(change, patch_file_line(source, i, direction)))
            continue;
        found++;
        if (marks)
            marks[i] = LINE_SEEN;
    }
    return found;
}

/* If several files have the lines, they come from a sweeping edit and not from a move. */
static const PatchFile *find_renamed(const Patch *source, const PatchFile *file,
                                     const Patch *change, Direction direction)
{
    const PatchFile *renamed = NULL, *unused;

    if (file->n_lines < MOVED_FILE_MIN_LINES ||
        (guint64)source->n_files * change->n_files > MOVED_FILE_MAX_PAIRS)
        return NULL;
    for (const PatchFile *other = change->files; other < change->files + change->n_files; other++) {
        if (path_kind_is_code(other->kind) != path_kind_is_code(file->kind) ||
            patch_find_name(source, other->name, &unused))
            continue;

        const guint found = find_lines(file, other, direction, NULL);
        if (found < MOVED_FILE_MIN_LINES ||
            found * 100 < MAX(file->n_lines, other->n_lines) * MOVED_FILE_MIN_PERCENT)
            continue;
        if (renamed)
            return NULL;
        renamed = other;
    }
    return renamed;
}

/* The files of `change` that may stand for `file`: the one at its path, else those of its name or
 * its former name, else one with its lines. */
static guint find_partners(const Patch *source, const PatchFile *file, const Patch *change,
                           Direction direction, const PatchFile **first)
{
    const char *previous = file->print->previous_path;
    guint count;

    if ((*first = patch_find_path(change, file->print->path)))
        return 1;
    if ((count = patch_find_name(change, file->name, first)) ||
        (previous && (count = patch_find_name(change, path_file_name(previous), first))))
        return count;
    *first = find_renamed(source, file, change, direction);
    return *first != NULL;
}

guint coverage_add(Coverage *coverage, const Patch *change, Direction direction)
{
    const Patch *source = coverage->source;
    guint found = 0;

    if (!change)
        return 0;
    for (guint i = 0; i < source->n_files; i++) {
        const PatchFile *file = &source->files[i], *partners;
        const guint count = find_partners(source, file, change, direction, &partners);

        for (const PatchFile *partner = partners; count && partner < partners + count; partner++) {
            /* The source changes go.mod and tools/go.mod: each stands only for itself. */
            if (!g_str_equal(partner->print->path, file->print->path) &&
                patch_find_path(source, partner->print->path))
                continue;
            coverage->files[i].partner = partner;
            found += find_lines(file, partner, direction, coverage->files[i].marks);
        }
    }
    coverage->change_lines += change->n_lines;
    return found;
}

void coverage_restrict(Coverage *coverage, const Patch *filter)
{
    g_autoptr(Coverage) kept = coverage_new(coverage->source);

    coverage_add(kept, filter, DIRECTION_SAME);
    for (guint i = 0; i < coverage->source->n_lines; i++)
        if (kept->marks[i] == LINE_UNSEEN)
            coverage->marks[i] = LINE_IGNORED;
}

FileOverlap coverage_of_file(const Coverage *coverage, guint index)
{
    const PatchFile *file = &coverage->source->files[index];
    const guint8 *marks = coverage->files[index].marks;
    FileOverlap overlap = {.partner = coverage->files[index].partner};

    for (guint i = 0; i < file->n_lines; i++) {
        const bool is_added = file->lines[i] & LINE_ADDED;

        overlap.lines += marks[i] != LINE_IGNORED;
        overlap.shared += marks[i] == LINE_SEEN;
        overlap.added += is_added && marks[i] != LINE_IGNORED;
        overlap.shared_added += is_added && marks[i] == LINE_SEEN;
    }
    return overlap;
}

Overlap coverage_overlap(const Coverage *coverage)
{
    const Patch *source = coverage->source;
    Overlap overlap = {.change_lines = coverage->change_lines, .files = source->n_files};

    for (guint i = 0; i < source->n_files; i++) {
        const FileOverlap file = coverage_of_file(coverage, i);
        const bool is_code = path_kind_is_code(source->files[i].kind);

        overlap.source_lines += file.lines;
        overlap.shared += file.shared;
        overlap.code_lines += is_code ? file.lines : 0;
        overlap.shared_code += is_code ? file.shared : 0;
        overlap.comparable += file.partner ? file.lines : 0;
        overlap.files_touched += file.partner != NULL;
    }
    return overlap;
}

Overlap patch_overlap(const Patch *source, const Patch *change, Direction direction)
{
    g_autoptr(Coverage) coverage = coverage_new(source);

    coverage_add(coverage, change, direction);
    return coverage_overlap(coverage);
}
