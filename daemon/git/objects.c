#include "git/objects.h"

#include <string.h>

#define MIB ((size_t)1 << 20)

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
