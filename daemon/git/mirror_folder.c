#include "git/mirror_folder.h"

#include <errno.h>
#include <fcntl.h>
#include <git2/sys/odb_backend.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>

#include "base/array.h"

#define MARKER "backportd-mirror"
#define PACKS "objects/pack"

enum {
    LOCK_RETRY_US = 50000
};

/* The largest are left alone, so the work is in proportion to what has been fetched of late. */
enum {
    MOST_PACKS = 20,
    PACKS_LEFT_ALONE = 5
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_packbuilder, git_packbuilder_free)

typedef struct {
    char *stem; /* its path, without .pack or .idx */
    int64_t size;
} Pack;

/* Outermost first. */
static const char *const FOLDERS[] = {"refs", "objects", PACKS};

static const struct {
    const char *name, *text;
} FIXED_FILES[] = {
    {"HEAD", "ref: refs/heads/main\n"},
    {"config", "[core]\n\trepositoryformatversion = 0\n\tbare = true\n"},
};

bool folder_is_ours(const char *path)
{
    g_autofree char *marker = g_build_filename(path, MARKER, NULL);

    return g_file_test(marker, G_FILE_TEST_IS_REGULAR);
}

static int64_t size_of(const char *stem, const char *suffix)
{
    g_autofree char *file = g_strconcat(stem, suffix, NULL);
    struct stat status;

    return lstat(file, &status) == 0 ? status.st_size : 0;
}

static bool fail_on(const char *path, GError **error)
{
    return error_set(error, ERROR_FAILED, "%s: %s", path, g_strerror(errno));
}

/* One that is empty may be ours, from a kill just after it was made. */
static bool claim(const char *path, GError **error)
{
    g_autofree char *marker = g_build_filename(path, MARKER, NULL);

    if (folder_is_ours(path))
        return true;

    g_autoptr(GDir) listing = g_dir_open(path, 0, error);
    if (!listing)
        return false;
    if (g_dir_read_name(listing))
        return error_set(error, ERROR_FAILED,
                         "%s is not empty, and backportd did not make it. Move it away", path);

    const int file = open(marker, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    return (file >= 0 && close(file) == 0) || fail_on(marker, error);
}

int folder_lock(const char *path, const atomic_bool *stop, GError **error)
{
    const int lock =
        g_mkdir_with_parents(path, 0777) == 0 ? open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    int status = lock;

    while (lock >= 0 && (status = flock(lock, LOCK_EX | LOCK_NB)) != 0 && errno == EWOULDBLOCK &&
           !*stop)
        g_usleep(LOCK_RETRY_US);
    if (status < 0 ? fail_on(path, error) : claim(path, error))
        return lock;
    if (lock >= 0)
        close(lock);
    return -1;
}

static bool write_file(const char *path, const char *name, const char *text, GError **error)
{
    g_autofree char *file = g_build_filename(path, name, NULL);
    g_autofree char *old = NULL;

    return (g_file_get_contents(file, &old, NULL, NULL) && g_str_equal(old, text)) ||
           g_file_set_contents(file, text, -1, error);
}

Marker folder_read_marker(const char *path)
{
    g_autofree char *file = g_build_filename(path, MARKER, NULL);
    g_autofree char *text = NULL;
    Marker marker = {0};
    char *rest = NULL;

    if (g_file_get_contents(file, &text, NULL, NULL)) {
        marker.github_id = g_ascii_strtoll(text, &rest, 10);
        marker.fresh_size = g_ascii_strtoll(rest, NULL, 10);
    }
    return marker;
}

bool folder_write_marker(const char *path, Marker marker, GError **error)
{
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT " %" G_GINT64_FORMAT "\n",
                                            marker.github_id, marker.fresh_size);

    return write_file(path, MARKER, text, error);
}

bool folder_write_refs(const char *path, const char *lines, GError **error)
{
    return write_file(path, "packed-refs", lines, error);
}

/* NULL if it is not there, or is a link. */
static GDir *open_folder(const char *folder)
{
    return g_file_test(folder, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(folder, 0, NULL);
}

static void pack_free(void *pointer)
{
    g_free(((Pack *)pointer)->stem);
    g_free(pointer);
}

static int smallest_first(const void *a, const void *b)
{
    const int64_t left = (*(const Pack *const *)a)->size, right = (*(const Pack *const *)b)->size;

    return (left > right) - (left < right);
}

/* Of Pack, smallest first. The caller owns the result. */
static GPtrArray *list_packs(const char *path)
{
    g_autofree char *folder = g_build_filename(path, PACKS, NULL);
    g_autoptr(GDir) listing = open_folder(folder);
    GPtrArray *packs = g_ptr_array_new_with_free_func(pack_free);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        if (!g_pattern_match_simple("pack-*.idx", name))
            continue;

        Pack *pack = g_new(Pack, 1);
        pack->stem = g_build_filename(folder, name, NULL);
        *strrchr(pack->stem, '.') = '\0';
        pack->size = size_of(pack->stem, ".pack") + size_of(pack->stem, ".idx");
        g_ptr_array_add(packs, pack);
    }
    g_ptr_array_sort(packs, smallest_first);
    return packs;
}

static void pack_remove(const Pack *pack)
{
    g_autofree char *index = g_strconcat(pack->stem, ".idx", NULL);
    g_autofree char *objects = g_strconcat(pack->stem, ".pack", NULL);

    (void)g_unlink(objects);
    (void)g_unlink(index);
}

int64_t folder_size(const char *path)
{
    g_autoptr(GPtrArray) packs = list_packs(path);
    int64_t size = size_of(path, "/packed-refs");

    FOR_EACH (const Pack, pack, packs)
        size += pack->size;
    return folder_is_ours(path) ? size : 0;
}

static void remove_matching(const char *path, const char *inner, const char *glob)
{
    g_autofree char *folder = g_build_filename(path, inner, NULL);
    g_autoptr(GDir) listing = *inner ? open_folder(folder) : g_dir_open(path, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *file = g_build_filename(folder, name, NULL);

        if (g_pattern_match_simple(glob, name))
            (void)g_unlink(file);
    }
}

/* The temporary files of libgit2 and of GLib, and an index whose pack never got its name. */
static void remove_leftovers(const char *path)
{
    g_autoptr(GPtrArray) packs = list_packs(path);

    remove_matching(path, PACKS, "pack_git2_*");
    remove_matching(path, PACKS, "pack*.lock");
    remove_matching(path, "", "shallow*");
    remove_matching(path, "", "packed-refs.??????");
    remove_matching(path, "", MARKER ".??????");
    FOR_EACH (const Pack, pack, packs)
        if (!size_of(pack->stem, ".pack"))
            pack_remove(pack);
}

bool folder_prepare(const char *path, GError **error)
{
    remove_leftovers(path);
    for (size_t i = 0; i < G_N_ELEMENTS(FOLDERS); i++) {
        g_autofree char *folder = g_build_filename(path, FOLDERS[i], NULL);

        if (g_mkdir_with_parents(folder, 0777) != 0)
            return fail_on(folder, error);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED_FILES); i++)
        if (!write_file(path, FIXED_FILES[i].name, FIXED_FILES[i].text, error))
            return false;
    return true;
}

/* The marker first: from then on a kill leaves a mirror that will be emptied again. */
void folder_empty(const char *path)
{
    g_autofree char *marker = g_build_filename(path, MARKER, NULL);

    if (truncate(marker, 0) != 0)
        return;
    remove_matching(path, "", "packed-refs");
    remove_matching(path, PACKS, "pack*");
    remove_matching(path, PACKS, "multi-pack-index");
}

static bool holds_only_marker(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);

    return listing && g_dir_read_name(listing) && !g_dir_read_name(listing);
}

/* If somebody has put a file there, the marker stays, so that the folder can be used again. */
void folder_remove(const char *path)
{
    g_autofree char *parent = g_path_get_dirname(path);

    folder_empty(path);
    remove_leftovers(path);
    for (size_t i = 0; i < G_N_ELEMENTS(FIXED_FILES); i++)
        remove_matching(path, "", FIXED_FILES[i].name);
    for (size_t i = G_N_ELEMENTS(FOLDERS); i-- > 0;) {
        g_autofree char *folder = g_build_filename(path, FOLDERS[i], NULL);

        (void)g_rmdir(folder);
    }
    if (holds_only_marker(path))
        remove_matching(path, "", MARKER);
    (void)g_rmdir(path);
    (void)g_rmdir(parent);
}

static int insert_object(const git_oid *id, void *builder)
{
    return git_packbuilder_insert(builder, id, NULL);
}

static int insert_pack(git_packbuilder *builder, const Pack *pack)
{
    g_autofree char *index = g_strconcat(pack->stem, ".idx", NULL);
    git_odb_backend *objects = NULL;
    int status = git_odb_backend_one_pack(&objects, index);

    if (status < 0)
        return status;
    status = objects->foreach(objects, insert_object, builder);
    objects->free(objects);
    return status;
}

static int check_stop(G_GNUC_UNUSED int stage, G_GNUC_UNUSED uint32_t done,
                      G_GNUC_UNUSED uint32_t total, void *stop)
{
    return *(const atomic_bool *)stop ? GIT_EUSER : 0;
}

bool folder_repack_if_due(git_repository *repo, const char *path, const atomic_bool *stop,
                          GError **error)
{
    g_autoptr(GPtrArray) packs = list_packs(path);
    g_autoptr(git_packbuilder) builder = NULL;

    if (packs->len <= MOST_PACKS)
        return true;
    g_ptr_array_set_size(packs, (int)packs->len - PACKS_LEFT_ALONE);

    int status = git_packbuilder_new(&builder, repo);
    if (status >= 0)
        status = git_packbuilder_set_callbacks(builder, check_stop, (void *)stop);
    for (guint i = 0; status >= 0 && i < packs->len; i++)
        status = insert_pack(builder, packs->pdata[i]);
    if (status >= 0)
        status = git_packbuilder_write(builder, NULL, 0, NULL, NULL);
    if (!libgit2_check(status, error))
        return error_wrap(error, "repacking");

    /* A pack is named after its content, which an old one may have had whole. */
    for (guint i = 0; i < packs->len; i++)
        if (!strstr(((const Pack *)packs->pdata[i])->stem, git_packbuilder_name(builder)))
            pack_remove(packs->pdata[i]);
    return true;
}
