/* This goes by the lines, so it needs no word that says "revert" or "reland". To leave a change out
 * by mistake would lose a fix, so a mere likeness is never enough. */
#include "git/repeats.h"

#include "base/array.h"
#include "git/lines.h"

enum {
    NEARLY_ALL = 80 /* percent */
};

/* What a change does to one file. */
typedef struct {
    const FileChange *file;
    GArray *lines; /* its lines_changed(), once they were needed */
} FilePatch;

typedef struct {
    const LandedChange *change;
    GPtrArray *files;  /* of FileChange */
    GHashTable *paths; /* from a path to its FilePatch */
} Patch;

/* Counts of changed lines. A file that has none, such as a submodule, counts as one. */
typedef struct {
    unsigned earlier, later; /* how many each patch has */
    unsigned same, opposite; /* how many of the earlier's the later changes too, and which way */
} Overlap;

static void file_patch_free(void *pointer)
{
    FilePatch *patch = pointer;

    g_clear_pointer(&patch->lines, g_array_unref);
    g_free(patch);
}

static void patch_free(void *pointer)
{
    Patch *patch = pointer;

    g_hash_table_unref(patch->paths);
    g_ptr_array_unref(patch->files);
    g_free(patch);
}

static Patch *patch_read(Clone *clone, const LandedChange *change, GStrv scope)
{
    Patch *patch = g_new(Patch, 1);

    *patch = (Patch){change, pick_list_files(clone, change->pick, scope),
                     g_hash_table_new_full(g_str_hash, g_str_equal, NULL, file_patch_free)};
    FOR_EACH (const FileChange, file, patch->files)
        g_hash_table_insert(patch->paths, file->path,
                            g_memdup2(&(FilePatch){file, NULL}, sizeof(FilePatch)));
    return patch;
}

/* NULL if the patch does not touch the file. */
static const FileChange *find_file(const Patch *patch, const char *path)
{
    const FilePatch *found = g_hash_table_lookup(patch->paths, path);

    return found ? found->file : NULL;
}

/* Of a file that it touches. Borrowed from the patch. */
static const GArray *find_lines(Clone *clone, const Patch *patch, const char *path)
{
    FilePatch *found = g_hash_table_lookup(patch->paths, path);

    if (!found->lines)
        found->lines = lines_changed(clone, found->file);
    return found->lines;
}

static bool is_nearly_all(unsigned part, unsigned whole)
{
    return whole && 100 * (uint64_t)part >= NEARLY_ALL * (uint64_t)whole;
}

static bool shares_most_files(const Patch *earlier, const Patch *later)
{
    guint shared = 0;

    FOR_EACH (const FileChange, file, earlier->files)
        shared += g_hash_table_contains(later->paths, file->path) ? 1 : 0;
    return 2 * shared > earlier->files->len;
}

static unsigned count_lines(Clone *clone, const Patch *patch)
{
    unsigned count = 0;

    FOR_EACH (const FileChange, file, patch->files)
        count += MAX(find_lines(clone, patch, file->path)->len, 1);
    return count;
}

/* How many of `lines` are in `others` too: the same way if `sign` is 1, the other way if -1. */
static unsigned count_shared(const GArray *lines, const GArray *others, int sign)
{
    unsigned count = 0;

    for (guint i = 0; i < lines->len; i++)
        count += lines_count(others, lines_at(lines, i)->hash) == sign * lines_at(lines, i)->count;
    return count;
}

static bool is_inverse(const FileChange *one, const FileChange *other)
{
    return other && entry_equal(&one->old, &other->new) && entry_equal(&one->new, &other->old);
}

static Overlap compare_patches(Clone *clone, const Patch *earlier, const Patch *later)
{
    Overlap overlap = {count_lines(clone, earlier), count_lines(clone, later), 0, 0};

    FOR_EACH (const FileChange, first, earlier->files) {
        const FileChange *second = find_file(later, first->path);
        const GArray *lines = find_lines(clone, earlier, first->path);

        if (second && lines->len) {
            overlap.same += count_shared(lines, find_lines(clone, later, first->path), 1);
            overlap.opposite += count_shared(lines, find_lines(clone, later, first->path), -1);
        } else if (second) {
            overlap.same += entry_equal(&first->new, &second->new);
            overlap.opposite += is_inverse(first, second);
        }
    }
    return overlap;
}

/* How many of the earlier's lines had been put back when the later came. If they had not, the later
 * only adds the same lines in another place. */
static unsigned count_undone(Clone *clone, const Patch *earlier, const Patch *later)
{
    unsigned count = 0;

    FOR_EACH (const FileChange, first, earlier->files) {
        const FileChange *second = find_file(later, first->path);
        const GArray *lines = find_lines(clone, earlier, first->path);

        if (!second)
            continue;

        g_autoptr(GArray) between =
            lines_changed(clone, &(FileChange){.old = first->new, .new = second->old});
        count +=
            lines->len ? count_shared(lines, between, -1) : entry_equal(&first->old, &second->old);
    }
    return count;
}

/* If the branch has the earlier change, it does need the revert. */
static bool is_absent(Clone *clone, const Tip *tip, const LandedChange *change)
{
    g_autoptr(Pick) pick = pick_try(clone, tip, change->pick);

    return pick->result == PICK_CLEAN ||
           (pick->result == PICK_CONFLICT && change->state != STATE_LIKELY &&
            change->state != STATE_DONE);
}

/* A line that is taken out here and put back elsewhere has the counts of a revert. A revert also
 * gives back the file, or else the history calls the change reverted. */
static bool gives_back_files(const Patch *earlier, const Patch *later)
{
    FOR_EACH (const FileChange, file, earlier->files)
        if (!is_inverse(file, find_file(later, file->path)))
            return false;
    return earlier->files->len == later->files->len;
}

static StepCause relate(Clone *clone, const Tip *tip, const Patch *earlier, const Patch *later)
{
    if (!g_str_equal(earlier->change->origin, later->change->origin) ||
        !shares_most_files(earlier, later))
        return CAUSE_NONE;

    const Overlap overlap = compare_patches(clone, earlier, later);
    const bool undoes_it = earlier->change->is_reverted &&
                           is_nearly_all(overlap.opposite, MAX(overlap.earlier, overlap.later));

    if (undoes_it || gives_back_files(earlier, later))
        return is_absent(clone, tip, earlier->change) ? CAUSE_REVERTED_BY : CAUSE_NONE;
    return is_nearly_all(overlap.same, overlap.earlier) &&
                   is_nearly_all(count_undone(clone, earlier, later), overlap.earlier)
               ? CAUSE_LANDED_AGAIN
               : CAUSE_NONE;
}

Repeat *repeats_find(Clone *clone, const Tip *tip, const GPtrArray *changes)
{
    g_autoptr(GPtrArray) patches = g_ptr_array_new_with_free_func(patch_free);
    Repeat *repeats = g_new0(Repeat, array_length(changes));

    FOR_EACH (const LandedChange, change, changes)
        g_ptr_array_add(patches, patch_read(clone, change, tip->scope));
    for (guint later = 0; later < patches->len; later++) {
        for (guint earlier = later; earlier-- > 0 && !repeats[later].other;) {
            if (repeats[earlier].other)
                continue;

            const StepCause cause =
                relate(clone, tip, patches->pdata[earlier], patches->pdata[later]);
            if (cause != CAUSE_NONE)
                repeats[earlier] = (Repeat){changes->pdata[later], cause};
            if (cause == CAUSE_REVERTED_BY)
                repeats[later] = (Repeat){changes->pdata[earlier], CAUSE_REVERTS};
        }
    }
    return repeats;
}
