/* libgit2 has its own measure of likeness and gives up at 200 files, so it would follow other
 * renames than the git that carries out a plan. The three passes and their thresholds are git's. */
#include "git/renames.h"

#include <string.h>

#include "base/array.h"
#include "git/lines.h"
#include "patch/paths.h"

enum {
    ALIKE = 50,          /* percent */
    ALIKE_BY_NAME = 75,  /* enough to look no further than the file of the same name */
    MOST_PAIRS = 250000, /* beyond this, only the first two passes are made */
};

#define EMPTY_BLOB "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"

typedef struct {
    FileChange *deleted, *added;
    unsigned score;
} Pair;

bool path_is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);

    return strncmp(path, folder, length) == 0 && (path[length] == '\0' || path[length] == '/');
}

static bool is_deletion(const FileChange *change)
{
    return change->old.mode && !change->new.mode;
}

static bool is_addition(const FileChange *change)
{
    return !change->old.mode && change->new.mode;
}

/* Leaves the deletion with neither side. */
static void join(FileChange *deleted, FileChange *added)
{
    g_free(added->old_path);
    added->old_path = g_strdup(deleted->old_path);
    added->old = deleted->old;
    deleted->old = (Entry){0};
}

static bool have_one_name(const FileChange *one, const FileChange *other)
{
    return g_str_equal(path_file_name(one->path), path_file_name(other->path));
}

static void join_identical(const GPtrArray *changes)
{
    g_autoptr(GHashTable) deleted =
        g_hash_table_new_full(oid_hash, oid_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

    FOR_EACH (FileChange, change, changes) {
        const git_oid *id = &change->old.id;

        if (!is_deletion(change) || git_oid_streq(id, EMPTY_BLOB) == 0)
            continue;
        if (!g_hash_table_contains(deleted, id))
            g_hash_table_insert(deleted, g_memdup2(id, sizeof *id), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(deleted, id), change);
    }
    FOR_EACH (FileChange, added, changes) {
        FileChange *best = NULL;

        if (!is_addition(added))
            continue;
        FOR_EACH (FileChange, twin, g_hash_table_lookup(deleted, &added->new.id))
            if (is_deletion(twin) && (!best || have_one_name(twin, added)))
                best = twin;
        if (best)
            join(best, added);
    }
}

static unsigned measure(Clone *clone, const FileChange *deleted, const FileChange *added)
{
    g_autoptr(GArray) before = lines_of_file(clone, &deleted->old);
    g_autoptr(GArray) after = lines_of_file(clone, &added->new);

    return lines_similarity(before, after);
}

/* From a file's name to its change; to NULL where several have that name. */
static GHashTable *index_by_name(const GPtrArray *changes)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);

    FOR_EACH (FileChange, change, changes) {
        const char *name = path_file_name(change->path);

        g_hash_table_insert(index, (void *)name,
                            g_hash_table_contains(index, name) ? NULL : change);
    }
    return index;
}

static void join_by_name(Clone *clone, const GPtrArray *deletions, const GPtrArray *additions)
{
    g_autoptr(GHashTable) deleted_names = index_by_name(deletions);
    g_autoptr(GHashTable) added_names = index_by_name(additions);

    FOR_EACH (FileChange, deleted, deletions) {
        const char *name = path_file_name(deleted->path);
        FileChange *added = g_hash_table_lookup(added_names, name);

        if (added && g_hash_table_lookup(deleted_names, name) &&
            measure(clone, deleted, added) >= ALIKE_BY_NAME)
            join(deleted, added);
    }
}

static int best_first(const void *a, const void *b)
{
    const Pair *left = a, *right = b;

    if (left->score != right->score)
        return (int)right->score - (int)left->score;
    return have_one_name(right->deleted, right->added) - have_one_name(left->deleted, left->added);
}

static void join_alike(Clone *clone, const GPtrArray *deletions, const GPtrArray *additions)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(Pair));
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

    if (!additions->len || (uint64_t)deletions->len * additions->len > MOST_PAIRS)
        return;
    FOR_EACH (const FileChange, deleted, deletions)
        g_ptr_array_add(sources, lines_of_file(clone, &deleted->old));
    for (guint j = 0; sources->len && j < additions->len && !clone_has_failed(clone); j++) {
        FileChange *added = additions->pdata[j];
        g_autoptr(GArray) target = lines_of_file(clone, &added->new);

        for (guint i = 0; i < sources->len; i++) {
            const Pair pair = {deletions->pdata[i], added,
                               lines_similarity(sources->pdata[i], target)};
            if (pair.score >= ALIKE)
                g_array_append_val(pairs, pair);
        }
    }
    g_array_sort(pairs, best_first);
    for (guint i = 0; i < pairs->len; i++) {
        const Pair *pair = &g_array_index(pairs, Pair, i);

        if (is_deletion(pair->deleted) && is_addition(pair->added))
            join(pair->deleted, pair->added);
    }
}

static bool is_within_any(const char *path, const GPtrArray *folders)
{
    FOR_EACH (const char, folder, folders)
        if (path_is_within(path, folder))
            return true;
    return false;
}

typedef void Pass(Clone *clone, const GPtrArray *deletions, const GPtrArray *additions);

static void run_pass(Clone *clone, const GPtrArray *changes, const GPtrArray *paths, Pass *pass)
{
    g_autoptr(GPtrArray) deletions = g_ptr_array_new();
    g_autoptr(GPtrArray) additions = g_ptr_array_new();

    FOR_EACH (FileChange, change, changes)
        if (is_addition(change))
            g_ptr_array_add(additions, change);
        else if (is_deletion(change) && (!paths || is_within_any(change->path, paths)))
            g_ptr_array_add(deletions, change);
    pass(clone, deletions, additions);
}

void renames_find(Clone *clone, GPtrArray *changes, const GPtrArray *paths)
{
    join_identical(changes);
    run_pass(clone, changes, paths, join_by_name);
    run_pass(clone, changes, paths, join_alike);
    for (guint i = changes->len; i-- > 0;) {
        const FileChange *change = changes->pdata[i];

        if (!change->old.mode && !change->new.mode)
            g_ptr_array_remove_index(changes, i);
    }
}
