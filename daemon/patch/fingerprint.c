#include "patch/fingerprint.h"

#include <string.h>
#include <xxhash.h>

/* Whatever name follows the marker, it is hashed as `git cherry-pick` writes it. */
#define CONFLICT_MARKER "<<<<<<< "
static const char CONFLICT_START[] = CONFLICT_MARKER "HEAD";

static bool says_something(const char *start, const char *end)
{
    for (const char *at = start; at < end; at++)
        if (g_ascii_isalnum(*at) || *at == '_' || (unsigned char)*at >= 0x80)
            return true;
    return false;
}

static LineHash hash_line(const char *start, const char *end, bool added)
{
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (start < end && g_ascii_isspace(end[-1]))
        end--;
    return (XXH3_64bits(start, (size_t)(end - start)) & ~LINE_ADDED) | (added ? LINE_ADDED : 0);
}

int line_hash_compare(const void *a, const void *b)
{
    const LineHash left = *(const LineHash *)a, right = *(const LineHash *)b;

    return (left > right) - (left < right);
}

LineHash line_hash_of_conflict(void)
{
    return hash_line(CONFLICT_START, strchr(CONFLICT_START, '\0'), true);
}

static size_t drop_repeats(LineHash *sorted, size_t count)
{
    size_t kept = 0;

    for (size_t i = 0; i < count; i++)
        if (kept == 0 || sorted[i] != sorted[kept - 1])
            sorted[kept++] = sorted[i];
    return kept;
}

Fingerprint *fingerprint_file(const ChangedFile *file)
{
    Fingerprint *fingerprint = g_new0(Fingerprint, 1);
    GArray *hashes = g_array_new(FALSE, FALSE, sizeof(LineHash));

    /* GitHub's diffs start at the first hunk, so "+++" is an added line and not a header. */
    for (const char *line = file->diff ? file->diff : ""; *line;) {
        const char *end = strchrnul(line, '\n');
        if ((*line == '+' || *line == '-') && says_something(line + 1, end)) {
            const LineHash hash = strncmp(line + 1, CONFLICT_MARKER, strlen(CONFLICT_MARKER)) == 0
                                      ? line_hash_of_conflict() ^ (*line == '-' ? LINE_ADDED : 0)
                                      : hash_line(line + 1, end, *line == '+');
            g_array_append_val(hashes, hash);
        }
        line = *end ? end + 1 : end;
    }

    fingerprint->visible = hashes->len > 0;
    if (!fingerprint->visible && file->blob_sha) {
        const LineHash hash =
            hash_line(file->blob_sha, strchr(file->blob_sha, '\0'), file->status != FILE_REMOVED);
        g_array_append_val(hashes, hash);
    }
    g_array_sort(hashes, line_hash_compare);

    const size_t count = hashes->len;
    fingerprint->is_new = file->status == FILE_ADDED;
    fingerprint->path = g_strdup(file->path);
    fingerprint->previous_path = g_strdup(file->previous_path);
    fingerprint->lines = (LineHash *)g_array_free(hashes, FALSE);
    fingerprint->n_lines = drop_repeats(fingerprint->lines, count);
    return fingerprint;
}
