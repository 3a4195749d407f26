#include "git/patches.h"

#include <string.h>

#include "base/array.h"
#include "git/pick.h"
#include "git/quotes.h"
#include "git/renames.h"
#include "patch/fingerprint.h"

/* A file's content as a diff shows it. */
typedef struct {
    git_blob *blob;
    char *submodule;
    const void *bytes;
    size_t size;
} Content;

static void content_clear(Content *content)
{
    git_blob_free(content->blob);
    g_free(content->submodule);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Content, content_clear)

static Content content_read(Clone *clone, const Entry *entry)
{
    if (entry->mode == GIT_FILEMODE_COMMIT) {
        char *line = g_strdup_printf("Subproject commit %s\n", git_oid_tostr_s(&entry->id));

        return (Content){NULL, line, line, strlen(line)};
    }

    git_blob *blob = clone_read_blob(clone, &entry->id);
    return blob ? (Content){blob, NULL, git_blob_rawcontent(blob), git_blob_rawsize(blob)}
                : (Content){0};
}

/* Calls back for each hunk and line of a diff like GitHub's; never for a binary or an absent file.
 */
static void diff_file(Clone *clone, const FileChange *change, git_diff_hunk_cb on_hunk,
                      git_diff_line_cb on_line, void *context)
{
    if (git_oid_equal(&change->old.id, &change->new.id))
        return;

    const unsigned absent_before = clone->absent_files;
    g_auto(Content) old = content_read(clone, &change->old);
    g_auto(Content) new = content_read(clone, &change->new);
    const git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION,
                                      .flags = GIT_DIFF_INDENT_HEURISTIC,
                                      .context_lines = 3};

    if (!clone_has_failed(clone) && clone->absent_files == absent_before)
        clone_succeeds(clone, git_diff_buffers(old.bytes, old.size, NULL, new.bytes, new.size, NULL,
                                               &options, NULL, NULL, on_hunk, on_line, context));
}

static int append_header(G_GNUC_UNUSED const git_diff_delta *delta, const git_diff_hunk *hunk,
                         void *context)
{
    g_string_append_printf(context, "@@ -%d +%d @@\n", hunk->old_start, hunk->new_start);
    return 0;
}

static int append_line(G_GNUC_UNUSED const git_diff_delta *delta,
                       G_GNUC_UNUSED const git_diff_hunk *hunk, const git_diff_line *line,
                       void *context)
{
    GString *diff = context;

    if (!strchr("+- ", line->origin))
        return 0;
    g_string_append_len(g_string_append_c(diff, line->origin), line->content,
                        (gssize)line->content_len);
    if (diff->str[diff->len - 1] != '\n')
        g_string_append_c(diff, '\n');
    return 0;
}

/* Bytes that are not UTF-8 are replaced, as they are in GitHub's JSON. */
static Fingerprint *fingerprint_change(Clone *clone, const FileChange *change)
{
    g_autoptr(GString) diff = g_string_new(NULL);

    diff_file(clone, change, append_header, append_line, diff);

    g_autofree char *text = g_utf8_make_valid(diff->str, (gssize)diff->len);
    g_autofree char *path = g_utf8_make_valid(change->path, -1);
    g_autofree char *old_path = g_utf8_make_valid(change->old_path, -1);
    g_autofree char *blob = oid_format(change->new.mode ? &change->new.id : &change->old.id);
    return fingerprint_file(&(ChangedFile){
        .path = path,
        .previous_path = file_change_is_rename(change) ? old_path : NULL,
        .blob_sha = blob,
        .diff = diff->len ? text : NULL,
        .status = !change->old.mode  ? FILE_ADDED
                  : change->new.mode ? FILE_MODIFIED
                                     : FILE_REMOVED,
    });
}

GPtrArray *patch_fingerprint(Clone *clone, const git_oid *old_tree, const git_oid *new_tree)
{
    g_autoptr(GPtrArray) changes = tree_diff(clone, old_tree, new_tree);
    GPtrArray *fingerprints = g_ptr_array_new_with_free_func((GDestroyNotify)fingerprint_free);

    renames_find(clone, changes, NULL);
    FOR_EACH (const FileChange, change, changes)
        g_ptr_array_add(fingerprints, fingerprint_change(clone, change));
    return fingerprints;
}

static int count_line(G_GNUC_UNUSED const git_diff_delta *delta,
                      G_GNUC_UNUSED const git_diff_hunk *hunk, const git_diff_line *line,
                      void *context)
{
    PatchSize *size = context;

    size->added += line->origin == GIT_DIFF_LINE_ADDITION;
    size->removed += line->origin == GIT_DIFF_LINE_DELETION;
    return 0;
}

PatchSize patch_measure(Clone *clone, const char *arguments)
{
    g_autoptr(GPtrArray) changes = pick_list_files(clone, arguments, NULL);

    renames_find(clone, changes, NULL);

    PatchSize size = {.files = changes->len};
    FOR_EACH (const FileChange, change, changes)
        diff_file(clone, change, NULL, count_line, &size);
    return size;
}

typedef struct {
    const char *path, *keys;
    GPtrArray *quotes;
} Quoting;

static int quote_line(G_GNUC_UNUSED const git_diff_delta *delta,
                      G_GNUC_UNUSED const git_diff_hunk *hunk, const git_diff_line *line,
                      void *context)
{
    const Quoting *quoting = context;
    const bool added = line->origin == GIT_DIFF_LINE_ADDITION;

    if (!added && line->origin != GIT_DIFF_LINE_DELETION)
        return 0;

    g_autofree char *text = g_utf8_make_valid(line->content, (gssize)line->content_len);
    g_autofree char *key = g_strdup_printf(
        " %u ", line_key(quoting->path, line_hash(text, strchr(text, '\0'), added)));
    if (strstr(quoting->keys, key))
        g_ptr_array_add(quoting->quotes,
                        g_strdup_printf("%s:%d: %c%s", quoting->path,
                                        added ? line->new_lineno : line->old_lineno, line->origin,
                                        g_strchomp(text)));
    return 0;
}

GPtrArray *patch_quote_lines(Clone *clone, const char *arguments, const char *keys)
{
    g_autoptr(GPtrArray) changes = pick_list_files(clone, arguments, NULL);
    GPtrArray *quotes = g_ptr_array_new_with_free_func(g_free);

    renames_find(clone, changes, NULL);
    FOR_EACH (const FileChange, change, changes) {
        g_autofree char *path = g_utf8_make_valid(change->path, -1);

        diff_file(clone, change, NULL, quote_line, &(Quoting){path, keys, quotes});
    }
    return quotes;
}
