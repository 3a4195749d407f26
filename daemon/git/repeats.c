/* This goes by the lines, so it needs no word that says "revert" or "reland". To leave a change out
 * by mistake would lose a fix, so a mere likeness is never enough. */
#include "git/repeats.h"

#include "base/array.h"
#include "git/lines.h"

enum {
    NEARLY_ALL = 80 /* percent */
};

/* What a change does, in a form that can be compared. */
typedef struct {
    const LandedChange *change;
    GPtrArray *files;  /* of FileChange */
    GHashTable *paths; /* from a path to its FileChange */
} Patch;

/* Of the lines that two patches change, each counted once for a patch. */
typedef struct {
    unsigned earlier, later; /* how many each has */
    unsigned same, opposite; /* how many of the earlier's the later changes too, and which way */
    unsigned undone;         /* how many of the earlier's had been put back before the later */
} Overlap;

static void patch_free(void *pointer)
{
    Patch *patch = pointer;

    g_hash_table_unref(patch->paths);
    g_ptr_array_unref(patch->files);
    g_free(patch);
}

static Patch *patch_read(Clone *clone, const LandedChange *change)
{
    Patch *patch = g_new(Patch, 1);

    *patch = (Patch){change, pick_list_files(clone, change->pick),
                     g_hash_table_new(g_str_hash, g_str_equal)};
    FOR_EACH (FileChange, file, patch->files)
        g_hash_table_insert(patch->paths, file->path, file);
    return patch;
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

/* Either may be NULL. */
static void compare_files(Clone *clone, const FileChange *earlier, const FileChange *later,
                          Overlap *overlap)
{
    static const FileChange NOTHING = {0};
    const FileChange *first = earlier ? earlier : &NOTHING, *second = later ? later : &NOTHING;
    g_autoptr(GArray) ours = lines_changed(clone, first), theirs = lines_changed(clone, second);
    g_autoptr(GArray) between =
        lines_changed(clone, &(FileChange){.old = first->new, .new = second->old});

    /* A file with no lines, such as a submodule, counts as one. */
    if (!ours->len || !theirs->len) {
        const bool starts_alike = later && entry_equal(&first->old, &second->old);

        overlap->earlier += earlier ? MAX(ours->len, 1) : 0;
        overlap->later += later ? MAX(theirs->len, 1) : 0;
        overlap->same += earlier && starts_alike && entry_equal(&first->new, &second->new);
        overlap->undone += earlier && starts_alike;
        overlap->opposite += earlier && later && entry_equal(&first->old, &second->new) &&
                             entry_equal(&first->new, &second->old);
        return;
    }
    overlap->earlier += ours->len;
    overlap->later += theirs->len;
    for (guint i = 0; i < ours->len; i++) {
        const Line *line = lines_at(ours, i);
        const int count = lines_count(theirs, line->hash);

        overlap->same += count == line->count;
        overlap->opposite += count == -line->count;
        overlap->undone += lines_count(between, line->hash) == -line->count;
    }
}

static Overlap compare_patches(Clone *clone, const Patch *earlier, const Patch *later)
{
    Overlap overlap = {0};

    FOR_EACH (const FileChange, file, earlier->files)
        compare_files(clone, file, g_hash_table_lookup(later->paths, file->path), &overlap);
    FOR_EACH (const FileChange, file, later->files)
        if (!g_hash_table_contains(earlier->paths, file->path))
            compare_files(clone, NULL, file, &overlap);
    return overlap;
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
    FOR_EACH (const FileChange, file, earlier->files) {
        const FileChange *after = g_hash_table_lookup(later->paths, file->path);

        if (!after || !entry_equal(&file->old, &after->new) ||
            !entry_equal(&file->new, &after->old))
            return false;
    }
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
                   is_nearly_all(overlap.undone, overlap.earlier)
               ? CAUSE_LANDED_AGAIN
               : CAUSE_NONE;
}

Repeat *repeats_find(Clone *clone, const Tip *tip, const GPtrArray *changes)
{
    g_autoptr(GPtrArray) patches = g_ptr_array_new_with_free_func(patch_free);
    Repeat *repeats = g_new0(Repeat, array_length(changes));

    FOR_EACH (const LandedChange, change, changes)
        g_ptr_array_add(patches, patch_read(clone, change));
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
