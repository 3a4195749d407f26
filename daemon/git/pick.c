#include "git/pick.h"

#include <string.h>

#include "base/array.h"
#include "git/renames.h"
#include "text/rules.h"

/* The pick of one commit. */
typedef struct {
    Clone *clone;
    Tip tip;
    git_oid base, theirs; /* the trees of its parent, and of itself */
    GPtrArray *changes;   /* of FileChange: from the base to theirs */
    GPtrArray *our_moves; /* of FileChange: the renames from the base to ours; may be NULL */
    GArray *removals;     /* of git_tree_update */
    GArray *writes;       /* likewise */
    GPtrArray *changed, *conflicts; /* the pick's */
} Merge;

static void merge_clear(Merge *merge)
{
    array_clear(&merge->changes);
    array_clear(&merge->our_moves);
    g_array_unref(merge->removals);
    g_array_unref(merge->writes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Merge, merge_clear)

static bool covers(GStrv scope, const char *path)
{
    return rule_covers_path(&(BranchRule){.scope = scope}, path);
}

/* A file that crosses the edge of the scope counts as inside, so that no doubt of it is lost. */
static bool covers_either(const Merge *merge, const char *path, const char *other_path)
{
    return covers(merge->tip.scope, path) || covers(merge->tip.scope, other_path);
}

static void conflict_free(void *pointer)
{
    Conflict *conflict = pointer;

    g_free(conflict->path);
    g_free(conflict->their_path);
    g_free(conflict);
}

static void add_conflict(Merge *merge, ConflictKind kind, const char *path, const char *their_path,
                         const FileVersions *versions)
{
    Conflict *conflict = g_new(Conflict, 1);

    *conflict =
        (Conflict){.kind = kind, .path = g_strdup(path), .their_path = g_strdup(their_path)};
    if (versions)
        conflict->versions = *versions;
    g_ptr_array_add(merge->conflicts, conflict);
}

/* The innermost of the base's folders around `path`, if `tree` no longer has it; else NULL. */
static char *find_lost_folder(const Merge *merge, const git_oid *tree, const char *path)
{
    g_autofree char *folder = g_strdup(path);

    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        if (tree_has_folder(merge->clone, tree, folder))
            return NULL;
        if (tree_has_folder(merge->clone, &merge->base, folder))
            return g_steal_pointer(&folder);
    }
    return NULL;
}

static bool makes_path(const FileChange *change)
{
    return !change->old.mode || file_change_is_rename(change);
}

/* Comparing the branch with the base is the dear part, and is needed only for what it lacks. */
static void find_our_moves(Merge *merge)
{
    g_autoptr(GPtrArray) lost = g_ptr_array_new_with_free_func(g_free);
    const git_oid *ours = &merge->tip.tree;

    FOR_EACH (const FileChange, change, merge->changes) {
        char *folder = makes_path(change) ? find_lost_folder(merge, ours, change->path) : NULL;

        if (folder)
            g_ptr_array_add(lost, folder);
        if (change->old.mode && !tree_find_file(merge->clone, ours, change->old_path).mode)
            g_ptr_array_add(lost, g_strdup(change->old_path));
    }
    if (!lost->len)
        return;
    merge->our_moves = tree_diff(merge->clone, &merge->base, ours);
    renames_find(merge->clone, merge->our_moves, lost);
    for (guint i = merge->our_moves->len; i-- > 0;)
        if (!file_change_is_rename(merge->our_moves->pdata[i]))
            g_ptr_array_remove_index_fast(merge->our_moves, i);
}

/* A rename of the file `path`, or out of that folder. Accepts NULL for both. */
static const FileChange *find_move(const GPtrArray *changes, const char *path)
{
    if (!path)
        return NULL;
    FOR_EACH (const FileChange, change, changes)
        if (path_is_within(change->old_path, path) && file_change_is_rename(change))
            return change;
    return NULL;
}

static void add_update(Merge *merge, const char *path, const Entry *entry)
{
    const git_tree_update update = {entry->mode ? GIT_TREE_UPDATE_UPSERT : GIT_TREE_UPDATE_REMOVE,
                                    entry->id, entry->mode, path};

    if (!covers(merge->tip.scope, path))
        return;
    g_ptr_array_add(merge->changed, g_strdup(path));
    g_array_append_val(entry->mode ? merge->writes : merge->removals, update);
}

/* main has moved src/ to lib/, and the change adds lib/new.c. git stops to ask where it belongs. */
static bool is_in_moved_folder(Merge *merge, const FileChange *change)
{
    g_autofree char *folder =
        makes_path(change) ? find_lost_folder(merge, &merge->tip.tree, change->path) : NULL;
    const FileChange *move = find_move(merge->our_moves, folder);

    if (!move || !covers_either(merge, change->path, move->path))
        return false;
    add_conflict(merge, CONFLICT_MOVED_FOLDER, change->path, move->old_path, NULL);
    return true;
}

static void merge_change(Merge *merge, const FileChange *change)
{
    Clone *clone = merge->clone;
    const git_oid *tree = &merge->tip.tree;
    const FileChange *move =
        change->old.mode ? find_move(merge->our_moves, change->old_path) : NULL;
    const char *our_path = move ? move->path : change->old_path;
    const char *path = file_change_is_rename(change) ? change->path : our_path;
    const bool is_moving = !g_str_equal(path, our_path);
    const FileVersions versions = {change->old, tree_find_file(clone, tree, our_path), change->new};
    const unsigned absent_before = clone->absent_files;
    Entry merged = {0};

    if (is_in_moved_folder(merge, change))
        return;
    if (!covers_either(merge, change->old_path, change->path) &&
        !covers(merge->tip.scope, our_path))
        return;
    /* If the branch keeps the file outside the scope, the edit would be dropped in silence. */
    if (change->old.mode && change->new.mode &&
        (!versions.ours.mode || !covers_either(merge, our_path, path))) {
        add_conflict(merge, CONFLICT_NOT_THERE, our_path, change->old_path, &versions);
        return;
    }

    const bool paths_clash = (move && (is_moving || !change->new.mode)) ||
                             (is_moving && tree_find_file(clone, tree, path).mode);
    if (paths_clash || !merge_file(clone, &merge->tip.head, path, &versions, &merged)) {
        add_conflict(merge,
                     clone->absent_files > absent_before ? CONFLICT_UNREADABLE : CONFLICT_CONTENT,
                     our_path, change->old_path, &versions);
        return;
    }
    if (!is_moving && entry_equal(&merged, &versions.ours))
        return;
    if (is_moving || !merged.mode)
        add_update(merge, our_path, &(Entry){0});
    if (merged.mode)
        add_update(merge, path, &merged);
}

/* The other way round: the change moves a whole folder, in which the branch has a file of its own.
 */
static void check_files_left_behind(Merge *merge)
{
    g_autoptr(GPtrArray) ours = NULL;

    FOR_EACH (const FileChange, change, merge->changes) {
        g_autofree char *folder = !ours && file_change_is_rename(change)
                                      ? find_lost_folder(merge, &merge->theirs, change->old_path)
                                      : NULL;
        if (folder)
            ours = tree_diff(merge->clone, &merge->base, &merge->tip.tree);
    }
    FOR_EACH (const FileChange, own, ours) {
        g_autofree char *folder =
            own->old.mode ? NULL : find_lost_folder(merge, &merge->theirs, own->path);
        const FileChange *move = find_move(merge->changes, folder);

        if (move && covers_either(merge, own->path, move->path))
            add_conflict(merge, CONFLICT_MOVED_FOLDER, own->path, own->path, NULL);
    }
}

/* Removals come first, since a folder may take the place of a file. */
static git_oid write_tree(Merge *merge)
{
    const git_oid cleared = tree_update(merge->clone, &merge->tip.tree, merge->removals);

    for (guint i = 0; i < merge->writes->len; i++) {
        const char *path = g_array_index(merge->writes, git_tree_update, i).path;

        if (tree_blocks_file(merge->clone, &cleared, path))
            add_conflict(merge, CONFLICT_CONTENT, path, path, NULL);
    }
    return merge->conflicts->len ? cleared : tree_update(merge->clone, &cleared, merge->writes);
}

/* Applies the difference of two trees to the pick's tip, unless it conflicts. */
static void merge_into(Pick *pick, Clone *clone, const git_oid *base, const git_oid *theirs)
{
    g_auto(Merge) merge = {
        .clone = clone,
        .tip = pick->tip,
        .base = *base,
        .theirs = *theirs,
        .changes = tree_diff(clone, base, theirs),
        .removals = g_array_new(FALSE, FALSE, sizeof(git_tree_update)),
        .writes = g_array_new(FALSE, FALSE, sizeof(git_tree_update)),
        .conflicts = pick->conflicts,
        .changed = pick->changed,
    };

    renames_find(clone, merge.changes, NULL);
    find_our_moves(&merge);
    FOR_EACH (const FileChange, change, merge.changes)
        merge_change(&merge, change);
    check_files_left_behind(&merge);
    if (!pick->conflicts->len)
        pick->tip.tree = write_tree(&merge);
}

Tip tip_at(Clone *clone, const git_oid *head, GStrv scope)
{
    return (Tip){*head, clone_tree_of(clone, head), scope};
}

static Pick *pick_begin(const Tip *tip)
{
    Pick *pick = g_new(Pick, 1);

    *pick = (Pick){.tip = *tip,
                   .commits = g_ptr_array_new_with_free_func(g_free),
                   .changed = g_ptr_array_new_with_free_func(g_free),
                   .conflicts = g_ptr_array_new_with_free_func(conflict_free)};
    return pick;
}

static Pick *pick_end(Pick *pick, const Tip *before)
{
    if (pick->conflicts->len) {
        pick->result = PICK_CONFLICT;
        pick->tip = *before;
    } else {
        pick->result = git_oid_equal(&pick->tip.tree, &before->tree) ? PICK_EMPTY : PICK_CLEAN;
    }
    return pick;
}

Pick *pick_try(Clone *clone, const Tip *tip, const char *arguments)
{
    g_auto(GStrv) commits = pick_list_commits(arguments);
    Pick *pick = pick_begin(tip);

    for (char **sha = commits; *sha && !pick->conflicts->len; sha++) {
        const git_oid before = pick->tip.tree;
        git_oid base, theirs;

        pick_find_trees(clone, *sha, &base, &theirs);
        merge_into(pick, clone, &base, &theirs);
        if (!git_oid_equal(&before, &pick->tip.tree))
            g_ptr_array_add(pick->commits, g_strdup(*sha));
    }
    return pick_end(pick, tip);
}

Pick *pick_try_whole(Clone *clone, const Tip *tip, const char *arguments)
{
    Pick *pick = pick_begin(tip);
    git_oid base, theirs;

    pick_find_trees(clone, arguments, &base, &theirs);
    merge_into(pick, clone, &base, &theirs);
    return pick_end(pick, tip);
}

void pick_free(Pick *pick)
{
    if (!pick)
        return;
    g_ptr_array_unref(pick->commits);
    g_ptr_array_unref(pick->changed);
    g_ptr_array_unref(pick->conflicts);
    g_free(pick);
}

GStrv pick_list_commits(const char *arguments)
{
    static const char MAINLINE[] = "-m 1 ";

    return g_strsplit(arguments + (g_str_has_prefix(arguments, MAINLINE) ? strlen(MAINLINE) : 0),
                      " ", -1);
}

void pick_find_trees(Clone *clone, const char *arguments, git_oid *before, git_oid *after)
{
    g_auto(GStrv) commits = pick_list_commits(arguments);
    const git_oid first = oid_parse(commits[0]);
    const git_oid last = oid_parse(commits[0] ? commits[g_strv_length(commits) - 1] : NULL);

    *before = clone_parent_tree_of(clone, &first);
    *after = clone_tree_of(clone, &last);
}

GPtrArray *pick_list_files(Clone *clone, const char *arguments, GStrv scope)
{
    git_oid before, after;

    pick_find_trees(clone, arguments, &before, &after);

    GPtrArray *files = tree_diff(clone, &before, &after);
    for (guint i = files->len; i-- > 0;)
        if (!covers(scope, ((const FileChange *)files->pdata[i])->path))
            g_ptr_array_remove_index(files, i);
    return files;
}
