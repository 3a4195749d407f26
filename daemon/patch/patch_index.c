#include "patch/patch_index.h"

#include "patch/fingerprint.h"

/* In place of all the patches that have a line. */
#define BOILERPLATE G_MAXUINT32

/* Half of a line's hash is enough, since whoever asks goes on to compare the patches. */
typedef struct {
    guint32 line;
    guint32 patch;
} Posting;

struct PatchIndex {
    const GPtrArray *patches;
    GHashTable *places; /* from a Patch to its place in that list */
    guint *telling;     /* how many such lines each has */
    guint *shared;      /* with each, during a search; else 0 */
    Posting *postings;  /* sorted, each once */
    guint *starts;      /* where each bucket's postings start */
    guint n_buckets;
};

/* Hashes are spread evenly, so a bucket holds a few lines. */
static guint bucket_of(const PatchIndex *index, guint32 line)
{
    return (guint)((guint64)line * index->n_buckets >> 32);
}

static int compare_postings(const void *a, const void *b)
{
    const Posting *left = a, *right = b;

    if (left->line != right->line)
        return left->line < right->line ? -1 : 1;
    return (left->patch > right->patch) - (left->patch < right->patch);
}

/* Moves each line's bucket's cursor on, and puts the line there if `postings` is given. */
static void distribute(const PatchIndex *index, guint *cursors, Posting *postings)
{
    for (guint i = 0; i < array_length(index->patches); i++) {
        const Patch *patch = ((const IndexedPatch *)array_at(index->patches, i))->patch;

        for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
            for (guint k = 0; k < file->n_lines; k++) {
                const guint32 line = line_shorten(file->lines[k]);
                const guint at = cursors[bucket_of(index, line)]++;

                if (postings)
                    postings[at] = (Posting){line, i};
            }
    }
}

static void sort_bucket(Posting *first, const Posting *end)
{
    const Posting *other = first;

    while (other < end && other->line == first->line)
        other++;
    if (other < end)
        qsort(first, (size_t)(end - first), sizeof *first, compare_postings);
}

/* Copies one line's postings down to `kept`, and returns the end of the copy. */
static Posting *keep_line(PatchIndex *index, const Posting *first, const Posting *end,
                          Posting *kept, guint boilerplate_from)
{
    Posting *const start = kept;
    const void *group = NULL;
    guint in_group = 0;

    for (const Posting *posting = first; posting < end; posting++) {
        const IndexedPatch *indexed = array_at(index->patches, posting->patch);
        if (kept > start && kept[-1].patch == posting->patch)
            continue;

        in_group = group && indexed->group == group ? in_group + 1 : 1;
        group = indexed->group;
        *kept++ = *posting;
        if (in_group >= boilerplate_from) {
            start->patch = BOILERPLATE;
            return start + 1;
        }
    }
    for (const Posting *posting = start; posting < kept; posting++)
        index->telling[posting->patch]++;
    return kept;
}

static void drop_boilerplate(PatchIndex *index, guint boilerplate_from)
{
    Posting *first = index->postings, *kept = first;

    for (guint bucket = 1; bucket <= index->n_buckets; bucket++) {
        const Posting *end_of_bucket = index->postings + index->starts[bucket];

        sort_bucket(first, end_of_bucket);
        for (Posting *end = first; first < end_of_bucket; first = end) {
            while (end < end_of_bucket && end->line == first->line)
                end++;
            kept = keep_line(index, first, end, kept, boilerplate_from);
        }
        index->starts[bucket] = (guint)(kept - index->postings);
    }
}

/* A counting sort: qsort() of millions of lines would be most of a poll. */
const PatchIndex *patch_index_new(Arena *arena, const GPtrArray *patches, guint boilerplate_from)
{
    PatchIndex *index =
        ARENA_NEW(arena, PatchIndex, .patches = patches, .places = arena_table(arena, NULL, NULL),
                  .telling = arena_alloc(arena, array_length(patches) * sizeof(guint)),
                  .shared = arena_alloc(arena, array_length(patches) * sizeof(guint)));
    guint n_lines = 0;

    for (guint i = 0; i < array_length(patches); i++) {
        const Patch *patch = ((const IndexedPatch *)array_at(patches, i))->patch;

        g_hash_table_insert(index->places, (void *)patch, GUINT_TO_POINTER(i));
        n_lines += patch->n_lines;
    }
    index->n_buckets = n_lines / 2 + 1;
    index->postings = arena_alloc(arena, n_lines * sizeof(Posting));
    index->starts = arena_alloc(arena, (index->n_buckets + 2) * sizeof(guint));
    distribute(index, index->starts + 2, NULL);
    for (guint bucket = 2; bucket <= index->n_buckets; bucket++)
        index->starts[bucket] += index->starts[bucket - 1];
    distribute(index, index->starts + 1, index->postings);
    drop_boilerplate(index, boilerplate_from);
    return index;
}

/* Counts the line for each patch that has it, and returns whether it is telling. */
static bool count_line(const PatchIndex *index, guint32 line, GArray *found)
{
    const guint bucket = bucket_of(index, line);

    for (guint i = index->starts[bucket]; i < index->starts[bucket + 1]; i++) {
        const Posting *posting = &index->postings[i];

        if (posting->line == line && posting->patch == BOILERPLATE)
            return false;
        if (posting->line == line && !index->shared[posting->patch]++)
            g_array_append_val(found, posting->patch);
    }
    return true;
}

static int compare_places(const void *a, const void *b)
{
    const guint left = *(const guint *)a, right = *(const guint *)b;

    return (left > right) - (left < right);
}

GArray *patch_index_find(const PatchIndex *index, const Patch *patch, Direction direction,
                         guint percent)
{
    const guint own = GPOINTER_TO_UINT(g_hash_table_lookup(index->places, patch));
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(IndexMatch));
    guint telling = 0;

    if (!index->telling[own] && direction == DIRECTION_SAME)
        return matches;
    for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
        for (guint i = 0; i < file->n_lines; i++)
            telling += count_line(index, line_shorten(patch_file_line(file, i, direction)), found);

    g_array_sort(found, compare_places);
    for (guint i = 0; i < found->len; i++) {
        const guint place = g_array_index(found, guint, i), shared = index->shared[place];
        const IndexedPatch *other = array_at(index->patches, place);

        index->shared[place] = 0;
        if (place != own &&
            (guint64)shared * 100 >= (guint64)MIN(telling, index->telling[place]) * percent)
            g_array_append_vals(matches, &(IndexMatch){other->owner, shared, telling}, 1);
    }
    return matches;
}
