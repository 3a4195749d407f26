#include "git/merge_file.h"

#include <string.h>

#include "git/lines.h"

/* So that no line of a real file is taken for a marker. */
enum {
    LONG_MARKER = 97
};

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(git_merge_file_result, git_merge_file_result_free)

/* A search picks the same change onto many tips, which differ in few files. */
typedef struct {
    git_oid blobs[3]; /* first, as the key */
    bool is_merged, is_clean;
    git_oid merged;
    GArray *explanation; /* once it was needed */
} KnownMerge;

static guint hash_blobs(const void *key)
{
    const git_oid *blobs = key;

    return oid_hash(&blobs[0]) ^ 3 * oid_hash(&blobs[1]) ^ 7 * oid_hash(&blobs[2]);
}

static gboolean blobs_equal(const void *one, const void *other)
{
    return memcmp(one, other, 3 * sizeof(git_oid)) == 0;
}

static void known_merge_free(void *pointer)
{
    KnownMerge *known = pointer;

    g_clear_pointer(&known->explanation, g_array_unref);
    g_free(known);
}

static KnownMerge *recall(Clone *clone, const FileVersions *versions)
{
    const KnownMerge fresh = {.blobs = {versions->base.id, versions->ours.id, versions->theirs.id}};

    if (!clone->merges)
        clone->merges = g_hash_table_new_full(hash_blobs, blobs_equal, known_merge_free, NULL);
    if (!g_hash_table_contains(clone->merges, &fresh))
        g_hash_table_add(clone->merges, g_memdup2(&fresh, sizeof fresh));
    return g_hash_table_lookup(clone->merges, &fresh);
}

/* False unless `entry` is a text that the clone has, or nothing. */
static bool load(Clone *clone, const Entry *entry, git_blob **blob, git_merge_file_input *input)
{
    *input = (git_merge_file_input){.version = GIT_MERGE_FILE_INPUT_VERSION, .ptr = ""};
    if (!entry_is_regular(entry))
        return !entry->mode;
    if (!(*blob = clone_read_blob(clone, &entry->id)))
        return false;
    input->ptr = git_blob_rawcontent(*blob);
    input->size = git_blob_rawsize(*blob);
    return !memchr(input->ptr, '\0', MIN(input->size, 8000)); /* git's test for a binary file */
}

/* git merges with the histogram diff, which libgit2 lacks. Patience is its nearest relative. */
static bool merge_texts(Clone *clone, const FileVersions *versions, git_merge_file_options options,
                        git_merge_file_result *result)
{
    g_autoptr(git_blob) base_blob = NULL, our_blob = NULL, their_blob = NULL;
    git_merge_file_input base, ours, theirs;

    options.version = GIT_MERGE_FILE_OPTIONS_VERSION;
    options.flags |= GIT_MERGE_FILE_DIFF_PATIENCE;
    return load(clone, &versions->base, &base_blob, &base) &&
           load(clone, &versions->ours, &our_blob, &ours) &&
           load(clone, &versions->theirs, &their_blob, &theirs) &&
           clone_succeeds(clone, git_merge_file(result, &base, &ours, &theirs, &options));
}

/* A driver that the user's config defines counts as "text". */
static const char *find_driver(Clone *clone, const git_oid *head, const char *path)
{
    git_attr_options options = {
        .version = GIT_ATTR_OPTIONS_VERSION,
        .flags =
            GIT_ATTR_CHECK_INDEX_ONLY | GIT_ATTR_CHECK_NO_SYSTEM | GIT_ATTR_CHECK_INCLUDE_COMMIT,
        .attr_commit_id = *head,
    };
    const char *value = NULL;

    if (git_attr_get_ext(&value, clone->repo, &options, path, "merge") < 0)
        return "text";
    return GIT_ATTR_IS_FALSE(value) ? "binary" : GIT_ATTR_HAS_VALUE(value) ? value : "text";
}

static bool merge_with_driver(Clone *clone, const char *driver, const FileVersions *versions,
                              git_oid *merged)
{
    const git_merge_file_options options = {
        .favor = g_str_equal(driver, "union") ? GIT_MERGE_FILE_FAVOR_UNION : 0};
    g_auto(git_merge_file_result) result = {0};

    return !g_str_equal(driver, "binary") && merge_texts(clone, versions, options, &result) &&
           result.automergeable &&
           clone_succeeds(clone, git_odb_write(merged, clone->odb, result.len ? result.ptr : "",
                                               result.len, GIT_OBJECT_BLOB));
}

static bool merge_contents(Clone *clone, const git_oid *head, const char *path,
                           const FileVersions *versions, git_oid *merged)
{
    const git_oid *base = &versions->base.id, *ours = &versions->ours.id;
    const git_oid *theirs = &versions->theirs.id;

    *merged = git_oid_equal(base, ours) ? *theirs : *ours;
    if (git_oid_equal(base, ours) || git_oid_equal(base, theirs) || git_oid_equal(ours, theirs))
        return true;

    KnownMerge *known = recall(clone, versions);
    const unsigned absent_before = clone->absent_files;
    if (!known->is_merged)
        known->is_clean =
            merge_with_driver(clone, find_driver(clone, head, path), versions, &known->merged);
    known->is_merged = clone->absent_files == absent_before;
    *merged = known->merged;
    return known->is_clean;
}

bool merge_file(Clone *clone, const git_oid *head, const char *path, const FileVersions *versions,
                Entry *merged)
{
    const Entry *base = &versions->base, *ours = &versions->ours, *theirs = &versions->theirs;

    if (entry_equal(base, ours) || entry_equal(base, theirs) || entry_equal(ours, theirs)) {
        *merged = entry_equal(base, ours) ? *theirs : *ours;
        return true;
    }
    if (!entry_is_regular(ours) || !entry_is_regular(theirs))
        return false;
    merged->mode = base->mode == ours->mode ? theirs->mode : ours->mode;
    return (base->mode || ours->mode == theirs->mode) &&
           merge_contents(clone, head, path, versions, &merged->id);
}

static bool is_marker(const char *line, size_t width)
{
    return width > LONG_MARKER && strchr("<|=>", *line) &&
           memcmp(line, line + 1, LONG_MARKER - 1) == 0;
}

static GArray *explain(Clone *clone, const FileVersions *versions)
{
    const git_merge_file_options options = {.flags = GIT_MERGE_FILE_STYLE_DIFF3,
                                            .marker_size = LONG_MARKER};
    g_auto(git_merge_file_result) result = {0};
    g_autoptr(GString) ours = g_string_new(NULL), base = g_string_new(NULL);
    char section = '>'; /* the last marker */
    const size_t size = merge_texts(clone, versions, options, &result) ? result.len : 0;

    for (size_t at = 0; at < size;) {
        const char *line = result.ptr + at, *newline = memchr(line, '\n', size - at);
        const size_t width = newline ? (size_t)(newline + 1 - line) : size - at;

        if (is_marker(line, width))
            section = *line;
        else if (section == '<' || section == '|')
            g_string_append_len(section == '<' ? ours : base, line, (gssize)width);
        at += width;
    }

    g_autoptr(GArray) before = lines_of_text(ours->str, ours->len);
    g_autoptr(GArray) after = lines_of_text(base->str, base->len);
    return lines_difference(before, after);
}

const GArray *merge_file_explain(Clone *clone, const FileVersions *versions)
{
    KnownMerge *known = recall(clone, versions);

    if (!known->explanation)
        known->explanation = explain(clone, versions);
    return known->explanation;
}
