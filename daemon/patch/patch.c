#include "patch/patch.h"

#include <stdlib.h>
#include <string.h>

#include "patch/fingerprint.h"

/* Any bit but LINE_ADDED would do: it sets a moved line apart from its addition and its removal. */
#define LINE_MOVED ((LineHash)1 << 63)

static int compare_files(const void *a, const void *b)
{
    const PatchFile *left = a, *right = b;
    const int by_name = strcmp(left->name, right->name);

    return by_name ? by_name : strcmp(left->print->path, right->print->path);
}

/* The two hashes of one line differ in their lowest bit, so they are neighbours. */
static bool is_moved(const Fingerprint *print, size_t index)
{
    const LineHash *lines = print->lines, opposite = lines[index] ^ LINE_ADDED;

    return (index > 0 && lines[index - 1] == opposite) ||
           (index + 1 < print->n_lines && lines[index + 1] == opposite);
}

static PatchFile read_file(Arena *arena, const Fingerprint *print)
{
    PatchFile file = {print,        path_file_name(print->path), path_kind(print->path),
                      print->lines, (guint)print->n_lines,       false};
    size_t n_moved = 0;

    for (size_t i = 0; i < print->n_lines; i++)
        n_moved += is_moved(print, i);
    if (!n_moved)
        return file;

    LineHash *lines = arena_alloc(arena, print->n_lines * sizeof *lines);
    file.only_moves = n_moved == print->n_lines;
    file.lines = lines;
    file.n_lines = 0;
    for (size_t i = 0; i < print->n_lines; i++)
        if (!is_moved(print, i))
            lines[file.n_lines++] = print->lines[i];
        else if (file.only_moves && print->lines[i] & LINE_ADDED)
            lines[file.n_lines++] = print->lines[i] ^ LINE_MOVED;
    qsort(lines, file.n_lines, sizeof *lines, line_hash_compare);
    return file;
}

const Patch *patch_new(Arena *arena, const GPtrArray *prints, bool is_cut_off)
{
    PatchFile *files = arena_alloc(arena, array_length(prints) * sizeof *files);
    Patch *patch =
        ARENA_NEW(arena, Patch, .files = files, .is_cut_off = is_cut_off, .is_opaque = is_cut_off);

    FOR_EACH (const Fingerprint, print, prints) {
        const PatchFile file = files[patch->n_files++] = read_file(arena, print);

        patch->n_lines += file.n_lines;
        patch->has_code |= path_kind_is_code(file.kind);
        patch->shows_lines |= print->visible;
        patch->is_opaque |= !print->visible;
    }
    qsort(files, patch->n_files, sizeof *files, compare_files);
    return patch;
}

LineHash patch_file_line(const PatchFile *file, guint index, Direction direction)
{
    const bool flips = direction == DIRECTION_INVERSE && !file->only_moves;

    return file->lines[index] ^ (flips ? LINE_ADDED : 0);
}

bool patch_file_has(const PatchFile *file, LineHash line)
{
    return file->n_lines &&
           bsearch(&line, file->lines, file->n_lines, sizeof line, line_hash_compare);
}

static gboolean is_named_before(const void *file, const void *name)
{
    return strcmp(((const PatchFile *)file)->name, name) < 0;
}

guint patch_find_name(const Patch *patch, const char *name, const PatchFile **first)
{
    const guint start =
        array_partition(patch->files, patch->n_files, sizeof(PatchFile), name, is_named_before);
    guint end = start;

    while (end < patch->n_files && strcmp(patch->files[end].name, name) == 0)
        end++;
    *first = &patch->files[start];
    return end - start;
}

const PatchFile *patch_find_path(const Patch *patch, const char *path)
{
    const Fingerprint print = {.path = (char *)path};
    const PatchFile key = {.print = &print, .name = path_file_name(path)};

    return bsearch(&key, patch->files, patch->n_files, sizeof key, compare_files);
}
