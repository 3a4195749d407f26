#include "git/lines.h"

#include <string.h>
#include <xxhash.h>

enum {
    MOST_CACHED_LINES = 500000 /* 12 MB */
};

static int compare_lines(const void *a, const void *b)
{
    const uint64_t left = ((const Line *)a)->hash, right = ((const Line *)b)->hash;

    return (left > right) - (left < right);
}

static bool has_word(const char *start, const char *end)
{
    while (start < end && !g_ascii_isalnum(*start) && (unsigned char)*start < 0x80)
        start++;
    return start < end;
}

static GArray *lines_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Line));
}

GArray *lines_of_text(const char *text, size_t size)
{
    GArray *lines = lines_new();
    guint kept = 0;

    for (const char *start = text, *last = text + size; start < last;) {
        const char *newline = memchr(start, '\n', (size_t)(last - start));
        const char *end = newline ? newline + 1 : last;
        const size_t width = (size_t)(end - start);
        const Line line = {XXH3_64bits(start, width), 1, (unsigned)width, has_word(start, end)};

        g_array_append_val(lines, line);
        start = end;
    }
    g_array_sort(lines, compare_lines);

    Line *all = (Line *)(void *)lines->data;
    for (guint i = 0; i < lines->len; i++)
        if (kept && all[kept - 1].hash == all[i].hash)
            all[kept - 1].count++;
        else
            all[kept++] = all[i];
    return g_array_set_size(lines, kept);
}

static void remember(Clone *clone, const git_oid *blob, GArray *lines)
{
    if (clone->cached_lines > MOST_CACHED_LINES) {
        g_hash_table_remove_all(clone->lines);
        clone->cached_lines = 0;
    }
    g_hash_table_insert(clone->lines, g_memdup2(blob, sizeof *blob), g_array_ref(lines));
    clone->cached_lines += lines->len;
}

GArray *lines_of_file(Clone *clone, const Entry *file)
{
    if (!entry_is_regular(file))
        return lines_new();
    if (!clone->lines)
        clone->lines =
            g_hash_table_new_full(oid_hash, oid_equal, g_free, (GDestroyNotify)g_array_unref);

    GArray *lines = g_hash_table_lookup(clone->lines, &file->id);
    if (lines)
        return g_array_ref(lines);

    g_autoptr(git_blob) blob = clone_read_blob(clone, &file->id);
    if (!blob)
        return lines_new();
    lines = lines_of_text(git_blob_rawcontent(blob), git_blob_rawsize(blob));
    remember(clone, &file->id, lines);
    return lines;
}

GArray *lines_difference(const GArray *before, const GArray *after)
{
    GArray *difference = lines_new();

    for (guint i = 0, j = 0; i < before->len || j < after->len;) {
        const int order = i == before->len ? 1
                          : j == after->len
                              ? -1
                              : compare_lines(lines_at(before, i), lines_at(after, j));
        Line line = order <= 0 ? *lines_at(before, i) : *lines_at(after, j);

        line.count = order >= 0 ? lines_at(after, j++)->count : 0;
        line.count -= order <= 0 ? lines_at(before, i++)->count : 0;
        if (line.count)
            g_array_append_val(difference, line);
    }
    return difference;
}

GArray *lines_changed(Clone *clone, const FileChange *change)
{
    const unsigned absent_before = clone->absent_files;
    g_autoptr(GArray) before = lines_of_file(clone, &change->old);
    g_autoptr(GArray) after = lines_of_file(clone, &change->new);

    return clone->absent_files == absent_before ? lines_difference(before, after) : lines_new();
}

int lines_count(const GArray *lines, uint64_t hash)
{
    const Line key = {.hash = hash};
    const Line *found =
        lines->len ? bsearch(&key, lines->data, lines->len, sizeof key, compare_lines) : NULL;

    return found ? found->count : 0;
}

static uint64_t count_bytes(const GArray *lines)
{
    uint64_t bytes = 0;

    for (guint i = 0; i < lines->len; i++)
        bytes += (uint64_t)lines_at(lines, i)->count * lines_at(lines, i)->width;
    return bytes;
}

unsigned lines_similarity(const GArray *one, const GArray *other)
{
    const uint64_t one_size = count_bytes(one), other_size = count_bytes(other);
    uint64_t shared = 0;

    for (guint i = 0, j = 0; i < one->len && j < other->len;) {
        const Line *left = lines_at(one, i), *right = lines_at(other, j);

        if (left->hash == right->hash)
            shared += (uint64_t)MIN(left->count, right->count) * left->width;
        i += left->hash <= right->hash;
        j += left->hash >= right->hash;
    }
    return shared ? (unsigned)(100 * shared / MAX(one_size, other_size)) : 0;
}
