#include "patch/fingerprint.h"

#include <string.h>
#include <xxhash.h>

#include "patch/paths.h"
#include "patch/places.h"

/* Whatever name follows the marker, it is hashed as `git cherry-pick` writes it. */
#define CONFLICT_MARKER "<<<<<<< "
static const char CONFLICT_START[] = CONFLICT_MARKER "HEAD";

typedef struct {
    LineHash hash;
    uint32_t place;
} PlacedLine;

typedef struct {
    const char *comment_marker;
    GArray *lines;      /* of PlacedLine */
    GArray *neighbours; /* two words for each hunk */
    guint old_number, new_number;
    guint wordless; /* the number of a changed line that has no word */
    uint32_t above; /* the last unchanged line with a word */
    bool is_in_hunk;
} DiffReader;

static bool says_something(const char *start, const char *end)
{
    for (const char *at = start; at < end; at++)
        if (g_ascii_isalnum(*at) || *at == '_' || (unsigned char)*at >= 0x80)
            return true;
    return false;
}

static bool starts_with(const char *start, const char *prefix)
{
    return strncmp(start, prefix, strlen(prefix)) == 0;
}

/* `//go:build`, `#!/bin/sh` and `#define` are directives, but `//unlock();` is not. */
static bool is_comment(const char *marker, const char *start, const char *end)
{
    if (!marker)
        return false;
    start += strspn(start, " \t");
    if (*marker == '/' && (starts_with(start, "/*") || starts_with(start, "* "))) {
        const char *close = g_strstr_len(start, end - start, "*/");

        return close ? !says_something(close, end)
                     : *start == '/' || !memchr(start, ';', (size_t)(end - start));
    }
    return starts_with(start, marker) &&
           (start[strspn(start, marker)] == ' ' ||
            (*marker == '/' && start[strcspn(start, ":(=;\n")] != ':'));
}

LineHash line_hash(const char *start, const char *end, bool added)
{
    if (starts_with(start, CONFLICT_MARKER)) {
        start = CONFLICT_START;
        end = strchr(CONFLICT_START, '\0');
    }
    while (start < end && g_ascii_isspace(*start))
        start++;
    while (start < end && g_ascii_isspace(end[-1]))
        end--;
    return (XXH3_64bits(start, (size_t)(end - start)) & ~LINE_ADDED) | (added ? LINE_ADDED : 0);
}

LineHash line_hash_of_conflict(void)
{
    return line_hash(CONFLICT_START, strchr(CONFLICT_START, '\0'), true);
}

uint32_t line_key(const char *path, LineHash line)
{
    return (uint32_t)XXH3_64bits_withSeed(path, strlen(path), line);
}

/* "@@ -10,4 +12,6 @@" */
static void read_header(DiffReader *reader, const char *line)
{
    char *rest;

    reader->old_number = (guint)g_ascii_strtoull(line + strlen("@@ -"), &rest, 10);
    rest += strcspn(rest, "+\n");
    reader->new_number = (guint)g_ascii_strtoull(rest, NULL, 10);
    reader->above = 0;
    reader->is_in_hunk = false;
}

static void read_context(DiffReader *reader, const char *start, const char *end)
{
    reader->old_number++;
    reader->new_number++;
    if (!says_something(start, end))
        return;
    reader->above = place_of_neighbour(line_hash(start, end, false));
    if (reader->is_in_hunk)
        g_array_index(reader->neighbours, uint32_t, reader->neighbours->len - 1) = reader->above;
    reader->is_in_hunk = false;
}

static void read_change(DiffReader *reader, const char *start, const char *end, bool added)
{
    const guint number = added ? reader->new_number++ : reader->old_number++;

    if (!says_something(start, end)) {
        reader->wordless = MAX(number, 1);
        return;
    }
    if (!reader->is_in_hunk && reader->neighbours->len < 2 * MOST_HUNKS)
        g_array_append_vals(reader->neighbours, (uint32_t[]){reader->above, 0}, 2);
    reader->is_in_hunk = true;

    const Place place = {number, reader->neighbours->len / 2 - 1,
                         is_comment(reader->comment_marker, start, end)};
    g_array_append_vals(reader->lines,
                        &(PlacedLine){line_hash(start, end, added), place_pack(place)}, 1);
}

/* GitHub's diffs start at the first hunk, so "+++" is an added line and not a header. */
static void read_diff(DiffReader *reader, const char *diff)
{
    for (const char *line = diff; *line;) {
        const char *end = strchrnul(line, '\n');

        if (*line == '+' || *line == '-')
            read_change(reader, line + 1, end, *line == '+');
        else if (*line == ' ')
            read_context(reader, line + 1, end);
        else if (starts_with(line, "@@ -"))
            read_header(reader, line);
        line = *end ? end + 1 : end;
    }
}

static int compare_lines(const void *a, const void *b)
{
    const PlacedLine *left = a, *right = b;

    if (left->hash != right->hash)
        return left->hash < right->hash ? -1 : 1;
    return (left->place > right->place) - (left->place < right->place);
}

Fingerprint *fingerprint_file(const ChangedFile *file)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(PlacedLine));
    g_autoptr(GArray) neighbours = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    Fingerprint *print = g_new(Fingerprint, 1);
    DiffReader reader = {.comment_marker = path_comment_marker(file->path),
                         .lines = lines,
                         .neighbours = neighbours,
                         .old_number = 1,
                         .new_number = 1};

    read_diff(&reader, file->diff ? file->diff : "");

    const bool visible = lines->len > 0;
    if (!visible && file->blob_sha) {
        const PlacedLine blob = {
            line_hash(file->blob_sha, strchr(file->blob_sha, '\0'), file->status != FILE_REMOVED),
            place_pack((Place){.number = reader.wordless})};
        g_array_append_val(lines, blob);
    }
    g_array_sort(lines, compare_lines);
    *print = (Fingerprint){.path = g_strdup(file->path),
                           .previous_path = g_strdup(file->previous_path),
                           .visible = visible,
                           .is_new = file->status == FILE_ADDED,
                           .is_deleted = file->status == FILE_REMOVED,
                           .n_lines = lines->len,
                           .n_places = lines->len + neighbours->len,
                           .lines = g_new(LineHash, lines->len),
                           .places = g_new(uint32_t, lines->len + neighbours->len)};
    for (guint i = 0; i < lines->len; i++) {
        print->lines[i] = g_array_index(lines, PlacedLine, i).hash;
        print->places[i] = g_array_index(lines, PlacedLine, i).place;
    }
    for (guint i = 0; i < neighbours->len; i++)
        print->places[lines->len + i] = g_array_index(neighbours, uint32_t, i);
    return print;
}

LineRange fingerprint_find(const Fingerprint *print, LineHash line)
{
    LineRange range = {lines_before(print->lines, print->n_lines, line), 0};

    while (range.first + range.count < print->n_lines &&
           print->lines[range.first + range.count] == line)
        range.count++;
    return range;
}

int fingerprint_net(const Fingerprint *print, LineHash line)
{
    int net = 0;

    for (guint i = lines_before(print->lines, print->n_lines, line & ~LINE_ADDED);
         i < print->n_lines && (print->lines[i] ^ line) <= LINE_ADDED; i++)
        net += print->lines[i] == line ? 1 : -1;
    return net;
}
