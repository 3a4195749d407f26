#include "patch/patch_index.h"

typedef struct Posting Posting;

struct Posting {
    guint patch;
    guint count; /* of the postings from this one on */
    const Posting *next;
};

struct PatchIndex {
    const GPtrArray *patches;
    GHashTable *postings; /* from a LineHash */
    guint most_per_line;
};

const PatchIndex *patch_index_new(Arena *arena, const GPtrArray *patches, guint most_per_line)
{
    GHashTable *postings = arena_table(arena, g_int64_hash, g_int64_equal);

    for (guint i = 0; i < array_length(patches); i++) {
        const Patch *patch = array_at(patches, i);

        for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
            for (const LineHash *line = file->lines; line < file->lines + file->n_lines; line++) {
                const Posting *last = g_hash_table_lookup(postings, line);

                if (!last || (last->patch != i && last->count <= most_per_line))
                    g_hash_table_insert(
                        postings, (void *)line,
                        ARENA_NEW(arena, Posting, i, last ? last->count + 1 : 1, last));
            }
    }
    return ARENA_NEW(arena, PatchIndex, patches, postings, most_per_line);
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
        for (guint i = 0; i < file->n_lines; i++) {
            const LineHash line = patch_file_line(file, i, direction);
            const Posting *posting = g_hash_table_lookup(index->postings, &line);

            if (posting && posting->count > index->most_per_line)
                common++;
            else
                for (; posting; posting = posting->next)
                    g_array_append_val(hits, posting->patch);
        }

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
