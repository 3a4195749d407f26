#include "patch/patch.h"

#include <stdlib.h>
#include <string.h>

#include "patch/fingerprint.h"

/* It sets a moved line apart from its addition and removal, and is too low to change the order. */
#define LINE_MOVED ((LineHash)2)

enum {
    MOST_VENDORED_LINES = 500 /* that a person changes by hand */
};

static int compare_files(const void *a, const void *b)
{
    const PatchFile *left = a, *right = b;
    const int by_name = strcmp(left->name, right->name);

    return by_name ? by_name : strcmp(left->print->path, right->print->path);
}

/* A line's removals and additions differ in their lowest bit, so they are neighbours. */
static bool have_one_text(const LineHash *line)
{
    return (line[0] ^ line[1]) <= LINE_ADDED;
}

/* It keeps each text once, and those that are only moved if there is no other. */
static PatchFile read_file(Arena *arena, const Fingerprint *print)
{
    PatchFile file = {print, path_file_name(print->path), path_kind(print->path),
                      .lines = print->lines, .n_lines = (guint)print->n_lines};
    guint n_texts = file.n_lines, n_moved = 0;

    for (guint i = 1; i < print->n_lines; i++) {
        n_texts -= have_one_text(&print->lines[i - 1]);
        n_moved += (print->lines[i - 1] ^ print->lines[i]) == LINE_ADDED;
    }
    if (n_texts == print->n_lines)
        return file;
    file.only_moves = n_moved == n_texts;
    file.n_lines = file.only_moves ? n_moved : n_texts - n_moved;

    /* It writes each line and keeps some, since a branch here would go wrong half of the time. */
    LineHash *next = arena_alloc(arena, (file.n_lines + 1) * sizeof *next);
    LineHash first = print->lines[0];

    file.lines = next;
    for (guint i = 0; i < print->n_lines; i++) {
        const LineHash line = print->lines[i];
        const bool is_last = i + 1 == print->n_lines || !have_one_text(&print->lines[i]);

        first = (first ^ line) <= LINE_ADDED ? first : line;
        *next = line ^ (file.only_moves ? LINE_MOVED : 0);
        next += is_last & (file.only_moves | (first == line));
    }
    return file;
}

static bool is_vendoring(const GPtrArray *prints)
{
    size_t n_lines = 0;

    FOR_EACH (const Fingerprint, print, prints)
        n_lines += path_is_vendored(print->path) ? print->n_lines : 0;
    return n_lines > MOST_VENDORED_LINES;
}

bool patch_has_kind(const Patch *patch, PathKind kind)
{
    for (guint i = 0; i < patch->n_files; i++)
        if (patch->files[i].kind == kind)
            return true;
    return false;
}

const Patch *patch_new(Arena *arena, const GPtrArray *prints, bool is_cut_off)
{
    const bool vendors = is_vendoring(prints);
    PatchFile *files = arena_alloc(arena, array_length(prints) * sizeof *files);
    Patch *patch =
        ARENA_NEW(arena, Patch, .files = files, .is_cut_off = is_cut_off, .is_opaque = is_cut_off);

    FOR_EACH (const Fingerprint, print, prints) {
        PatchFile *file = &files[patch->n_files++];

        *file = read_file(arena, print);
        file->is_by_a_tool = (file->kind == PATH_MANIFEST && path_is_lock_file(print->path)) ||
                             (vendors && path_is_vendored(print->path));
        patch->n_lines += file->n_lines;
        patch->has_code |= path_kind_is_code(file->kind);
        patch->shows_lines |= print->visible;
        patch->is_opaque |= !print->visible;
    }
    qsort(files, patch->n_files, sizeof *files, compare_files);
    return patch;
}

bool patch_file_has(const PatchFile *file, LineHash line)
{
    const guint index = lines_before(file->lines, file->n_lines, line);

    return index < file->n_lines && file->lines[index] == line;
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

bool patches_may_share_a_file(const Patch *one, const Patch *other)
{
    const PatchFile *namesake = NULL;

    for (guint i = 0; one && other && i < one->n_files; i++)
        if (path_kind_is_code(one->files[i].kind) &&
            patch_find_name(other, one->files[i].name, &namesake))
            return true;
    return !one || !other || one->is_cut_off || other->is_cut_off;
}
