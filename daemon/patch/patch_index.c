#include "patch/patch_index.h"

/* Half of a line's hash is enough, since whoever asks goes on to compare the patches. */
typedef struct {
    guint32 line;
    guint32 patch;
} Posting;

struct PatchIndex {
    const GPtrArray *patches;
    const Posting *postings; /* sorted, each once */
    const guint *starts;     /* where each bucket's postings start */
    guint n_buckets, most_per_line;
};

static guint32 shorten(LineHash line)
{
    return (guint32)(line ^ line >> 32);
}

/* Hashes are spread evenly, so a bucket holds a few lines. */
static guint bucket_of(guint32 line, guint n_buckets)
{
    return (guint)((guint64)line * n_buckets >> 32);
}

static int compare_postings(const void *a, const void *b)
{
    const Posting *left = a, *right = b;

    if (left->line != right->line)
        return left->line < right->line ? -1 : 1;
    return (left->patch > right->patch) - (left->patch < right->patch);
}

const PatchIndex *patch_index_new(Arena *arena, const GPtrArray *patches, guint most_per_line)
{
    GArray *postings =
        arena_own(arena, g_array_new(FALSE, FALSE, sizeof(Posting)), (GDestroyNotify)g_array_unref);
    guint kept = 0;

    for (guint i = 0; i < array_length(patches); i++) {
        const Patch *patch = array_at(patches, i);

        for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
            for (const LineHash *line = file->lines; line < file->lines + file->n_lines; line++)
                g_array_append_vals(postings, &(Posting){shorten(*line), i}, 1);
    }
    g_array_sort(postings, compare_postings);

    Posting *all = (Posting *)postings->data;
    for (guint i = 0; i < postings->len; i++)
        if (!kept || compare_postings(&all[kept - 1], &all[i]))
            all[kept++] = all[i];

    const guint n_buckets = kept / 4 + 1;
    guint *starts = arena_alloc(arena, (n_buckets + 1) * sizeof *starts);
    for (guint bucket = 0, i = 0; bucket <= n_buckets; starts[bucket++] = i)
        while (i < kept && bucket_of(all[i].line, n_buckets) < bucket)
            i++;
    return ARENA_NEW(arena, PatchIndex, patches, all, starts, n_buckets, most_per_line);
}

/* Adds the patches that have the line. False, with none added, if too many do. */
static bool add_hits(const PatchIndex *index, guint32 line, GArray *hits)
{
    const Posting *all = index->postings;
    const guint bucket = bucket_of(line, index->n_buckets), end = index->starts[bucket + 1];
    guint first = index->starts[bucket];

    while (first < end && all[first].line < line)
        first++;
    if (end - first > index->most_per_line && all[first + index->most_per_line].line == line)
        return false;
    for (guint i = first; i < end && all[i].line == line; i++)
        g_array_append_val(hits, all[i].patch);
    return true;
}

static int compare_places(const void *a, const void *b)
{
    const guint left = *(const guint *)a, right = *(const guint *)b;

    return (left > right) - (left < right);
}

GArray *patch_index_find(const PatchIndex *index, const Patch *source, Direction direction,
                         guint percent)
{
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(guint));
    guint common = 0, kept = 0;

    for (const PatchFile *file = source->files; file < source->files + source->n_files; file++)
        for (guint i = 0; i < file->n_lines; i++)
            common += !add_hits(index, shorten(patch_file_line(file, i, direction)), hits);

    g_array_sort(hits, compare_places);
    for (guint start = 0, end = 0; start < hits->len; start = end) {
        const guint place = g_array_index(hits, guint, start);
        const Patch *patch = array_at(index->patches, place);

        while (end < hits->len && g_array_index(hits, guint, end) == place)
            end++;
        if ((guint64)(end - start + common) * 100 >=
            (guint64)MIN(source->n_lines, patch->n_lines) * percent)
            g_array_index(hits, guint, kept++) = place;
    }
    return g_array_set_size(hits, kept);
}
