/* Only the object store of the repository is opened. So its config, its hooks and the extensions
 * that libgit2 does not know play no part, and a user and the daemon get the same answer. */
#include "git/clone.h"

#include <git2/sys/mempack.h>
#include <git2/sys/odb_backend.h>
#include <git2/sys/repository.h>
#include <string.h>

#include "git/objects.h"

#define MIB ((size_t)1 << 20)

enum {
    ABOVE_THE_DISK = 1000 /* the store with the highest priority takes each write */
};

void libgit2_start(void)
{
    static gsize started;

    if (!g_once_init_enter(&started))
        return;
    if (git_libgit2_init() < 0)
        g_error("libgit2 cannot start: %s", git_error_last()->message);
    for (int level = GIT_CONFIG_LEVEL_SYSTEM; level <= GIT_CONFIG_LEVEL_GLOBAL; level++)
        git_libgit2_opts(GIT_OPT_SET_SEARCH_PATH, level, "");
    /* A tree may name a file that a partial clone lacks. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_OBJECT_CREATION, 0);
    /* zlib's checksum already finds damage. */
    git_libgit2_opts(GIT_OPT_ENABLE_STRICT_HASH_VERIFICATION, 0);
    git_libgit2_opts(GIT_OPT_ENABLE_FSYNC_GITDIR, 1);
    /* By default it would keep gigabytes of a large repository in memory. */
    git_libgit2_opts(GIT_OPT_SET_CACHE_OBJECT_LIMIT, GIT_OBJECT_TREE, MIB);
    git_libgit2_opts(GIT_OPT_SET_CACHE_MAX_SIZE, (ssize_t)(4 * MIB));
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_SIZE, 4 * MIB);
    git_libgit2_opts(GIT_OPT_SET_MWINDOW_MAPPED_LIMIT, 64 * MIB);
    g_once_init_leave(&started, 1);
}

bool libgit2_check(int status, GError **error)
{
    const git_error *last = git_error_last();

    return status >= 0 ||
           error_set(error, ERROR_FAILED, "%s", last ? last->message : "libgit2 failed");
}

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

static void wrap_objects(Clone *clone)
{
    git_index *index = NULL;

    if (clone_succeeds(clone, git_repository_new(&clone->repo)) &&
        clone_succeeds(clone, git_repository_set_odb(clone->repo, clone->odb)) &&
        clone_succeeds(clone, git_index_new(&index)))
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
    if (!directory)
        return NULL;

    g_autoptr(Clone) clone = g_new0(Clone, 1);
    g_autofree char *shallow = g_build_filename(directory, "shallow", NULL);
    clone->is_shallow = g_file_test(shallow, G_FILE_TEST_EXISTS);
    clone->is_partial = has_promised_objects(directory);
    if (open_objects(clone, directory))
        wrap_objects(clone);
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

bool clone_has_failed(Clone *clone)
{
    if (!clone->failure && clone->stop && *clone->stop)
        error_set(&clone->failure, ERROR_FAILED, "stopped");
    return clone->failure != NULL;
}

bool clone_succeeds(Clone *clone, int status)
{
    return !clone_has_failed(clone) && libgit2_check(status, &clone->failure);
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

static void *read_object(Clone *clone, const git_oid *id, git_object_t type)
{
    git_object *object = NULL;

    if (clone_has_failed(clone) || git_oid_is_zero(id))
        return NULL;

    const int status = git_object_lookup(&object, clone->repo, id, type);
    if (status != GIT_ENOTFOUND)
        clone_succeeds(clone, status);
    else if (type == GIT_OBJECT_BLOB)
        clone->absent_files++;
    else
        error_set(&clone->failure, ERROR_STALE, "the %s %s is missing",
                  git_object_type2string(type), git_oid_tostr_s(id));
    return object;
}

git_commit *clone_read_commit(Clone *clone, const git_oid *id)
{
    return read_object(clone, id, GIT_OBJECT_COMMIT);
}

git_tree *clone_read_tree(Clone *clone, const git_oid *id)
{
    return read_object(clone, id, GIT_OBJECT_TREE);
}

git_blob *clone_read_blob(Clone *clone, const git_oid *id)
{
    return read_object(clone, id, GIT_OBJECT_BLOB);
}

git_oid clone_tree_of(Clone *clone, const git_oid *commit)
{
    g_autoptr(git_commit) read = clone_read_commit(clone, commit);

    return read ? *git_commit_tree_id(read) : (git_oid){0};
}

git_oid clone_parent_tree_of(Clone *clone, const git_oid *commit)
{
    g_autoptr(git_commit) read = clone_read_commit(clone, commit);

    if (!read || !git_commit_parentcount(read))
        return (git_oid){0};
    return clone_tree_of(clone, git_commit_parent_id(read, 0));
}

git_oid clone_merge_base(Clone *clone, const git_oid *one, const git_oid *other)
{
    git_oid base = {0};

    if (clone_has_failed(clone))
        return base;

    const int status = git_merge_base(&base, clone->repo, one, other);
    return status != GIT_ENOTFOUND && clone_succeeds(clone, status) ? base : (git_oid){0};
}

git_oid oid_parse(const char *sha)
{
    git_oid id = {0};

    return sha && strlen(sha) == GIT_OID_HEXSZ && git_oid_fromstr(&id, sha) == 0 ? id
                                                                                 : (git_oid){0};
}

char *oid_format(const git_oid *id)
{
    return g_strdup(git_oid_tostr_s(id));
}

guint oid_hash(const void *id)
{
    guint hash = 0;

    memcpy(&hash, id, sizeof hash);
    return hash;
}

gboolean oid_equal(const void *one, const void *other)
{
    return git_oid_equal(one, other);
}
