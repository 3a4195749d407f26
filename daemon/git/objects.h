/* git/objects.h: libgit2's side of a clone. For this folder only. */
#pragma once
#include <git2.h>
#include <stdatomic.h>

#include "base/error.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_blob, git_blob_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_commit, git_commit_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_odb, git_odb_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_patch, git_patch_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_repository, git_repository_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_revwalk, git_revwalk_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(git_tree, git_tree_free)

typedef struct Clone {
    git_repository *repo;
    git_odb *odb;
    git_odb_backend *memory; /* the part of it that takes the writes */
    bool is_shallow, is_partial;
    const atomic_bool *stop; /* may be NULL */
    GError *failure;
    unsigned absent_files;
    GHashTable *lines; /* git/lines.c's cache, by blob */
    size_t cached_lines;
    GHashTable *merges; /* git/merge_file.c's, by three blobs */
} Clone;

/* Starts libgit2, which takes 10 ms, so only what needs it calls this. */
void libgit2_start(void);
/* False if `status`, which libgit2 has just returned, is an error. */
MUST_USE bool libgit2_check(int status, GError **error);

bool clone_has_failed(Clone *clone);
/* The same as libgit2_check(), with the error remembered. */
bool clone_succeeds(Clone *clone, int status);

/* The caller owns each. NULL after a failure; also for a zero id, and a blob that is absent. */
git_commit *clone_read_commit(Clone *clone, const git_oid *id);
git_tree *clone_read_tree(Clone *clone, const git_oid *id);
git_blob *clone_read_blob(Clone *clone, const git_oid *id);

/* Zero, which stands for the empty tree, after a failure and for a root commit's parent. */
git_oid clone_tree_of(Clone *clone, const git_oid *commit);
git_oid clone_parent_tree_of(Clone *clone, const git_oid *commit);
/* Zero if they have none. */
git_oid clone_merge_base(Clone *clone, const git_oid *one, const git_oid *other);

/* Zero unless `sha` is a whole hash. Accepts NULL. */
git_oid oid_parse(const char *sha);
/* The caller owns the result. */
char *oid_format(const git_oid *id);
/* For a GHashTable whose keys point at ids. */
guint oid_hash(const void *id);
gboolean oid_equal(const void *one, const void *other);
