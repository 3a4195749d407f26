/* git/trees.h: the files of a tree, and the difference of two. For this folder only.
 * A zero id is the empty tree. */
#pragma once
#include <sys/stat.h>

#include "git/clone.h"
#include "git/objects.h"

/* What stands at a path. All zeros if nothing does. */
typedef struct {
    git_oid id;
    git_filemode_t mode;
} Entry;

static inline bool entry_equal(const Entry *one, const Entry *other)
{
    return one->mode == other->mode && git_oid_equal(&one->id, &other->id);
}

/* Not a link, a submodule or a folder. */
static inline bool entry_is_regular(const Entry *entry)
{
    return S_ISREG(entry->mode);
}

/* Owns its strings. The paths differ only after renames_find(). */
typedef struct {
    char *old_path, *path;
    Entry old, new;
} FileChange;

static inline bool file_change_is_rename(const FileChange *change)
{
    return !g_str_equal(change->old_path, change->path);
}

/* Of FileChange. Unlike libgit2's diff, it does not look into a folder that is the same in both,
 * so its cost does not grow with the repository. The caller owns the result. */
GPtrArray *tree_diff(Clone *clone, const git_oid *old_tree, const git_oid *new_tree);

/* A file, a link or a submodule. */
Entry tree_find_file(Clone *clone, const git_oid *tree, const char *path);
bool tree_has_folder(Clone *clone, const git_oid *tree, const char *path);
/* Whether a folder stands at `path`, or a file where it needs a folder. */
bool tree_blocks_file(Clone *clone, const git_oid *tree, const char *path);

/* `updates` is of git_tree_update. The new tree is in memory. */
git_oid tree_update(Clone *clone, const git_oid *tree, const GArray *updates);
