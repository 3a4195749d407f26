#include "git/trees.h"

#include <string.h>

/* git refuses deeper trees too, and the recursion must end. */
enum {
    MOST_DEPTH = 2048
};

typedef struct {
    Clone *clone;
    GString *path;
    GPtrArray *changes;
    unsigned depth;
} Walk;

static void file_change_free(void *pointer)
{
    FileChange *change = pointer;

    g_free(change->old_path);
    g_free(change->path);
    g_free(change);
}

static Entry entry_of(const git_tree_entry *entry)
{
    return entry ? (Entry){*git_tree_entry_id(entry), git_tree_entry_filemode(entry)} : (Entry){0};
}

static void compare_trees(Walk *walk, const git_oid *old_id, const git_oid *new_id);

/* One may be NULL. A folder sorts apart from a file of its name, so both are of one kind. */
static void compare_entries(Walk *walk, const git_tree_entry *old_entry,
                            const git_tree_entry *new_entry)
{
    const Entry old = entry_of(old_entry), new = entry_of(new_entry);
    const size_t length = walk->path->len;

    if (entry_equal(&old, &new))
        return;
    g_string_append(walk->path, git_tree_entry_name(old_entry ? old_entry : new_entry));
    if (old.mode == GIT_FILEMODE_TREE || new.mode == GIT_FILEMODE_TREE) {
        g_string_append_c(walk->path, '/');
        compare_trees(walk, &old.id, &new.id);
    } else {
        FileChange *change = g_new(FileChange, 1);

        *change = (FileChange){g_strdup(walk->path->str), g_strdup(walk->path->str), old, new};
        g_ptr_array_add(walk->changes, change);
    }
    g_string_truncate(walk->path, length);
}

static void compare_trees(Walk *walk, const git_oid *old_id, const git_oid *new_id)
{
    g_autoptr(git_tree) old = clone_read_tree(walk->clone, old_id);
    g_autoptr(git_tree) new = clone_read_tree(walk->clone, new_id);

    if (clone_has_failed(walk->clone) || walk->depth == MOST_DEPTH)
        return;
    walk->depth++;
    for (size_t i = 0, j = 0;;) {
        const git_tree_entry *left = old ? git_tree_entry_byindex(old, i) : NULL;
        const git_tree_entry *right = new ? git_tree_entry_byindex(new, j) : NULL;

        if (!left && !right)
            break;
        const int order = left && right ? git_tree_entry_cmp(left, right) : left ? -1 : 1;
        compare_entries(walk, order <= 0 ? left : NULL, order >= 0 ? right : NULL);
        i += order <= 0;
        j += order >= 0;
    }
    walk->depth--;
}

GPtrArray *tree_diff(Clone *clone, const git_oid *old_tree, const git_oid *new_tree)
{
    g_autoptr(GString) path = g_string_new(NULL);
    Walk walk = {clone, path, g_ptr_array_new_with_free_func(file_change_free), 0};

    compare_trees(&walk, old_tree, new_tree);
    return walk.changes;
}

/* Follows `path` as far as folders lead. git_tree_entry_bypath() would not tell a path that is not
 * there from a tree that the clone lacks. */
static Entry descend(Clone *clone, const git_oid *root, const char *path, bool *is_whole)
{
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    Entry entry = {*root, GIT_FILEMODE_TREE};
    char **name = names;

    for (; *name && entry.mode == GIT_FILEMODE_TREE; name++) {
        g_autoptr(git_tree) tree = clone_read_tree(clone, &entry.id);

        entry = entry_of(tree ? git_tree_entry_byname(tree, *name) : NULL);
    }
    *is_whole = !*name;
    return entry;
}

Entry tree_find_file(Clone *clone, const git_oid *tree, const char *path)
{
    bool is_whole = false;
    const Entry entry = descend(clone, tree, path, &is_whole);

    return is_whole && entry.mode != GIT_FILEMODE_TREE ? entry : (Entry){0};
}

bool tree_has_folder(Clone *clone, const git_oid *tree, const char *path)
{
    bool is_whole = false;

    return descend(clone, tree, path, &is_whole).mode == GIT_FILEMODE_TREE;
}

bool tree_blocks_file(Clone *clone, const git_oid *tree, const char *path)
{
    bool is_whole = false;
    const Entry entry = descend(clone, tree, path, &is_whole);

    return is_whole ? entry.mode == GIT_FILEMODE_TREE : entry.mode != 0;
}

git_oid tree_update(Clone *clone, const git_oid *tree, const GArray *updates)
{
    git_oid updated = *tree;

    if (!updates->len)
        return updated;

    g_autoptr(git_tree) before = clone_read_tree(clone, tree);
    if (!clone_has_failed(clone))
        clone_succeeds(clone, git_tree_create_updated(&updated, clone->repo, before, updates->len,
                                                      (const void *)updates->data));
    return updated;
}
