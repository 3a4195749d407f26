#include "patch/patch_index.h"

#include "base/array.h"

/* A line that more patches than this have, such as `return None`, points at none of them. */
enum {
    MAX_PATCHES_PER_LINE = 64
};

typedef struct {
    LineHash line;
    guint patch;
} Posting;

struct PatchIndex {
    const GPtrArray *patches;
    GArray *postings; /* by line, then patch */
    guint *hits;      /* for each patch; all 0 between searches */
};

static int compare_postings(const void *a, const void *b)
{
    const Posting *left = a, *right = b;

    if (left->line != right->line)
        return left->line < right->line ? -1 : 1;
    return (left->patch > right->patch) - (left->patch < right->patch);
}

static void drop_repeats(GArray *postings)
{
    Posting *all = (Posting *)postings->data;
    guint kept = 0;

    for (guint i = 0; i < postings->len; i++)
        if (kept == 0 || compare_postings(&all[i], &all[kept - 1]) != 0)
            all[kept++] = all[i];
    g_array_set_size(postings, kept);
}

PatchIndex *patch_index_new(const GPtrArray *patches)
{
    PatchIndex *index = g_new0(PatchIndex, 1);

    index->patches = patches;
    index->postings = g_array_new(FALSE, FALSE, sizeof(Posting));
    index->hits = g_new0(guint, patches->len);
    for (guint i = 0; i < patches->len; i++) {
        const Patch *patch = patches->pdata[i];

        for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
            for (size_t k = 0; k < file->print->n_lines; k++)
                g_array_append_vals(index->postings, &(Posting){file->print->lines[k], i}, 1);
    }
    g_array_sort(index->postings, compare_postings);
    drop_repeats(index->postings);
    return index;
}

void patch_index_free(PatchIndex *index)
{
    if (!index)
        return;
    g_array_unref(index->postings);
    g_free(index->hits);
    g_free(index);
}

static gboolean is_before_line(const void *posting, const void *line)
{
    return ((const Posting *)posting)->line < *(const LineHash *)line;
}

/* Returns false if the line is too common to count. */
static bool count_hits(PatchIndex *index, LineHash line, GArray *hit_patches)
{
    const Posting *all = (const Posting *)index->postings->data;
    const guint count = index->postings->len;
    const guint first = array_partition(all, count, sizeof *all, &line, is_before_line);

    if (first + MAX_PATCHES_PER_LINE < count && all[first + MAX_PATCHES_PER_LINE].line == line)
        return false;
    for (guint i = first; i < count && all[i].line == line; i++)
        if (index->hits[all[i].patch]++ == 0)
            g_array_append_val(hit_patches, all[i].patch);
    return true;
}

static int compare_indexes(const void *a, const void *b)
{
    const guint left = *(const guint *)a, right = *(const guint *)b;

    return (left > right) - (left < right);
}

GPtrArray *patch_index_find(PatchIndex *index, const Patch *source, Direction direction)
{
    const LineHash flip = direction == DIRECTION_INVERSE ? LINE_ADDED : 0;
    g_autoptr(GArray) hit_patches = g_array_new(FALSE, FALSE, sizeof(guint));
    GPtrArray *found = g_ptr_array_new();
    guint common = 0;

    for (const PatchFile *file = source->files; file < source->files + source->n_files; file++)
        for (size_t k = 0; k < file->print->n_lines; k++)
            common += !count_hits(index, file->print->lines[k] ^ flip, hit_patches);

    g_array_sort(hit_patches, compare_indexes);
    for (guint i = 0; i < hit_patches->len; i++) {
        const guint hit = g_array_index(hit_patches, guint, i);
        Patch *patch = index->patches->pdata[hit];

        if ((index->hits[hit] + common) * 4 >= MIN(source->n_lines, patch->n_lines))
            g_ptr_array_add(found, patch);
        index->hits[hit] = 0;
    }
    return found;
}
