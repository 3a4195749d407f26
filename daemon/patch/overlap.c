#include "patch/overlap.h"

#include "patch/fingerprint.h"

enum {
    /* A file under another name counts only if this many lines, and most of it, are the same. */
    MOVED_FILE_MIN_LINES = 4,
    MOVED_FILE_MIN_PERCENT = 60,
    /* Looking for moved files compares every pair, so it is left out for sweeping changes. */
    MOVED_FILE_MAX_PAIRS = 10000,
};

typedef struct {
    bool *seen; /* for each line */
    const PatchFile *partner;
} FileCoverage;

struct Coverage {
    const Patch *source;
    guint change_lines;
    bool *seen; /* of all files */
    FileCoverage files[];
};

Coverage *coverage_new(const Patch *source)
{
    Coverage *coverage = g_malloc0(sizeof *coverage + source->n_files * sizeof(FileCoverage));
    bool *seen = g_new0(bool, source->n_lines + 1);

    coverage->source = source;
    coverage->seen = seen;
    for (guint i = 0; i < source->n_files; seen += source->files[i++].n_lines)
        coverage->files[i].seen = seen;
    return coverage;
}

void coverage_free(Coverage *coverage)
{
    if (!coverage)
        return;
    g_free(coverage->seen);
    g_free(coverage);
}

/* Counts the unseen lines of `source` that `change` has, and marks them if `seen` is given. */
static guint find_lines(const PatchFile *source, const PatchFile *change, Direction direction,
                        bool *seen)
{
    guint found = 0;

    /* Both ascend by text, and neither has a text twice. */
    for (guint i = 0, k = 0; i < source->n_lines && k < change->n_lines;) {
        const LineHash wanted = patch_file_line(source, i, direction), line = change->lines[k];
        const bool is_found = wanted == line && !(seen && seen[i]);

        found += is_found;
        if (seen)
            seen[i] |= is_found;
        i += wanted >> 1 <= line >> 1;
        k += wanted >> 1 >= line >> 1;
    }
    return found;
}

guint patch_files_share(const PatchFile *one, const PatchFile *other, Direction direction)
{
    return find_lines(one, other, direction, NULL);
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

guint patch_find_partners(const Patch *source, const PatchFile *file, const Patch *change,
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

bool patch_may_stand_for(const Patch *source, const PatchFile *file, const PatchFile *partner)
{
    return g_str_equal(partner->print->path, file->print->path) ||
           !patch_find_path(source, partner->print->path);
}

guint coverage_add(Coverage *coverage, const Patch *change, Direction direction)
{
    const Patch *source = coverage->source;
    guint found = 0;

    if (!change)
        return 0;
    for (guint i = 0; i < source->n_files; i++) {
        const PatchFile *file = &source->files[i], *partners;
        const guint count = patch_find_partners(source, file, change, direction, &partners);

        for (const PatchFile *partner = partners; count && partner < partners + count; partner++)
            if (patch_may_stand_for(source, file, partner)) {
                coverage->files[i].partner = partner;
                found += find_lines(file, partner, direction, coverage->files[i].seen);
            }
    }
    coverage->change_lines += change->n_lines;
    return found;
}

bool coverage_lacks(const Coverage *coverage, const PatchFile *file, LineHash line)
{
    const guint index = lines_before(file->lines, file->n_lines, line);

    return index < file->n_lines && file->lines[index] == line &&
           !coverage->files[file - coverage->source->files].seen[index];
}

FileOverlap coverage_of_file(const Coverage *coverage, guint index)
{
    const PatchFile *file = &coverage->source->files[index];
    const bool *seen = coverage->files[index].seen;
    FileOverlap overlap = {.lines = file->n_lines, .partner = coverage->files[index].partner};

    for (guint i = 0; i < file->n_lines; i++) {
        const bool is_added = file->lines[i] & LINE_ADDED;

        overlap.shared += seen[i];
        overlap.added += is_added;
        overlap.shared_added += is_added && seen[i];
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
