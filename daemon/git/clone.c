/* Only the object store of the repository is opened. So its config (but for the kind of hash), its
 * hooks and the extensions that libgit2 does not know play no part, and a user and the daemon get
 * the same answer. */
#include "git/clone.h"

#include <git2/sys/mempack.h>
#include <git2/sys/odb_backend.h>
#include <git2/sys/repository.h>

#include "git/objects.h"

enum {
    ABOVE_THE_DISK = 1000 /* the store with the highest priority takes each write */
};

/* A linked work tree has a git directory of its own, which names the one with the objects. */
static char *find_common_directory(const char *path, GError **error)
{
    git_buf found = {0};
    g_autofree char *link = NULL;

    if (git_repository_discover(&found, path, true, NULL) < 0) {
        error_set(error, ERROR_USAGE, "%s is not a git repository that you can read", path);
        return NULL;
    }

    g_autofree char *file = g_build_filename(found.ptr, "commondir", NULL);
    char *common = g_canonicalize_filename(
        g_file_get_contents(file, &link, NULL, NULL) ? g_strchomp(link) : ".", found.ptr);
    git_buf_dispose(&found);
    return common;
}

/* With another hash, every object would seem to be absent. */
static bool require_sha1(const char *directory, GError **error)
{
    g_autofree char *file = g_build_filename(directory, "config", NULL);
    git_config *config = NULL;
    git_buf hash = {0};
    const bool is_other =
        git_config_open_ondisk(&config, file) == 0 &&
        git_config_get_string_buf(&hash, config, "extensions.objectformat") == 0 &&
        !g_str_equal(hash.ptr, "sha1");

    if (is_other)
        error_set(error, ERROR_FAILED, "%s uses %s, and backportd reads only SHA-1 clones",
                  directory, hash.ptr);
    git_buf_dispose(&hash);
    git_config_free(config);
    return !is_other;
}

static bool open_objects(Clone *clone, const char *directory)
{
    g_autofree char *objects = g_build_filename(directory, "objects", NULL);
    git_odb_backend *backend = NULL;

    if (!clone_succeeds(clone, git_odb_open(&clone->odb, objects)))
        return false;
    /* Else writing an object that exists would touch the file that holds it. */
    for (size_t i = 0; i < git_odb_num_backends(clone->odb); i++)
        if (git_odb_get_backend(&backend, clone->odb, i) == 0)
            backend->freshen = NULL;
    return clone_succeeds(clone, git_mempack_new(&clone->memory)) &&
           clone_succeeds(clone, git_odb_add_backend(clone->odb, clone->memory, ABOVE_THE_DISK));
}

/* A repository must know its kind of hash. In libgit2 1.7 one from git_repository_new() does not,
 * and in 1.6 only one from the disk does. */
static void wrap_objects(Clone *clone, G_GNUC_UNUSED const char *directory)
{
    git_index *index = NULL;

#if LIBGIT2_VER_MAJOR == 1 && LIBGIT2_VER_MINOR == 6
    if (clone_succeeds(clone, git_repository_open_bare(&clone->repo, directory)))
        clone_succeeds(clone, git_repository_set_odb(clone->repo, clone->odb));
#else
    clone_succeeds(clone, git_repository_wrap_odb(&clone->repo, clone->odb));
#endif
    if (clone_succeeds(clone, git_index_new(&index)))
        clone_succeeds(clone, git_repository_set_index(clone->repo, index));
    git_index_free(index);
}

static bool has_promised_objects(const char *directory)
{
    g_autofree char *packs = g_build_filename(directory, "objects", "pack", NULL);
    g_autoptr(GDir) listing = g_dir_open(packs, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_suffix(name, ".promisor"))
            return true;
    return false;
}

Clone *clone_open(const char *path, GError **error)
{
    libgit2_start();

    g_autofree char *directory = find_common_directory(path, error);
    if (!directory || !require_sha1(directory, error))
        return NULL;

    g_autoptr(Clone) clone = g_new0(Clone, 1);
    g_autofree char *shallow = g_build_filename(directory, "shallow", NULL);
    clone->is_shallow = g_file_test(shallow, G_FILE_TEST_EXISTS);
    clone->is_partial = has_promised_objects(directory);
    if (open_objects(clone, directory))
        wrap_objects(clone, directory);
    return clone_check(clone, error) ? g_steal_pointer(&clone) : NULL;
}

void clone_free(Clone *clone)
{
    if (!clone)
        return;
    git_repository_free(clone->repo);
    git_odb_free(clone->odb);
    g_clear_error(&clone->failure);
    g_clear_pointer(&clone->lines, g_hash_table_unref);
    g_clear_pointer(&clone->merges, g_hash_table_unref);
    g_free(clone);
}

void clone_stop_on(Clone *clone, const atomic_bool *flag)
{
    clone->stop = flag;
}

bool clone_check(const Clone *clone, GError **error)
{
    if (clone->failure)
        g_propagate_error(error, g_error_copy(clone->failure));
    return !clone->failure;
}

void clone_forget_picks(Clone *clone)
{
    g_clear_pointer(&clone->merges, g_hash_table_unref);
    git_mempack_reset(clone->memory);
}

bool clone_has(Clone *clone, const char *sha)
{
    const git_oid id = oid_parse(sha);

    return git_odb_exists(clone->odb, &id) == 1;
}

bool clone_is_shallow(const Clone *clone)
{
    return clone->is_shallow;
}

bool clone_is_partial(const Clone *clone)
{
    return clone->is_partial;
}

unsigned clone_count_absent_files(const Clone *clone)
{
    return clone->absent_files;
}
