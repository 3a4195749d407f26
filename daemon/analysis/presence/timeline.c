#include "analysis/presence/timeline.h"

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "patch/fingerprint.h"

enum {
    MOST_EDITS_SEARCHED = 2
};

typedef struct {
    guint32 line; /* half of its hash */
    guint32 edit; /* the last that has it, from 1 */
} Slot;

typedef struct FileLog {
    GArray *edits;
    Slot *slots; /* made on demand */
    guint n_slots;
} FileLog;

struct Timeline {
    Arena *arena;
    const History *history;
    const Links *links;
    GHashTable **edits;  /* for each branch by rank, from a path to its FileLog */
    GHashTable *steps;   /* by BranchChange, or by a merge's BranchCommit */
    GHashTable *carried; /* by Step; filled on demand */
};

static const Step *add_step(Timeline *timeline, const void *key, Step value)
{
    const Step *step = arena_copy(timeline->arena, &value, sizeof value);

    g_hash_table_insert(timeline->steps, (void *)key, (void *)step);
    return step;
}

static void file_log_clear(void *pointer)
{
    FileLog *log = pointer;

    g_array_unref(log->edits);
    g_free(log->slots);
}

static void add_edits(Timeline *timeline, const Step *step)
{
    GHashTable *edits = timeline->edits[step->commit->branch->rank];
    const Patch *patch = step->patch;

    for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++) {
        const Fingerprint *print = file->print;
        FileLog *log = g_hash_table_lookup(edits, print->path);

        if (!log && print->previous_path)
            log = g_hash_table_lookup(edits, print->previous_path);
        if (!log)
            log = arena_own(timeline->arena,
                            ARENA_NEW(timeline->arena, FileLog,
                                      .edits = g_array_new(FALSE, FALSE, sizeof(Edit))),
                            file_log_clear);
        g_array_append_vals(log->edits, &(Edit){step, file}, 1);
        g_hash_table_insert(edits, print->path, log);
    }
}

/* The change whose last commit this is, or NULL. */
static const Change *change_ending_at(const BranchCommit *commit)
{
    const Change *change = commit->commit->change;

    if (commit->change)
        return commit->change->last == commit ? commit->change->change : NULL;
    return change && change->commit == commit->commit ? change : NULL;
}

static void add_line_commit(Timeline *timeline, const BranchCommit *top)
{
    const Change *merge = commit_is_merge(top->commit) ? change_ending_at(top) : NULL;
    const Patch *whole =
        merge ? history_commit_patch(timeline->history, top->commit->fact->sha) : NULL;

    if (whole && !whole->is_cut_off && (merge->is_merge || merge->pull)) {
        add_edits(timeline,
                  add_step(timeline, top, (Step){merge, whole, NULL, top, top->position}));
        return;
    }
    for (int position = top->first; position <= top->position; position++) {
        const BranchCommit *commit = branch_commit_at(top->branch, position);
        const Change *change = change_ending_at(commit);

        if (change && change->patch)
            add_edits(timeline,
                      add_step(timeline, commit->change,
                               (Step){change, change->patch, commit->change, commit, position}));
    }
}

Timeline *timeline_new(Arena *arena, const History *history, const Links *links)
{
    Timeline *timeline =
        ARENA_NEW(arena, Timeline, arena, history, links,
                  arena_alloc(arena, history->branches->len * sizeof(GHashTable *)),
                  arena_table(arena, NULL, NULL), arena_table(arena, NULL, NULL));

    FOR_EACH (const Branch, branch, history->branches) {
        timeline->edits[branch->rank] = arena_table(arena, g_str_hash, g_str_equal);
        FOR_EACH (const BranchCommit, commit, branch->commits)
            if (branch_commit_is_on_line(commit))
                add_line_commit(timeline, commit);
    }
    return timeline;
}

Edits timeline_edits(const Timeline *timeline, const Branch *branch, const char *path)
{
    FileLog *log = branch ? g_hash_table_lookup(timeline->edits[branch->rank], path) : NULL;
    const Edit *first = log ? &g_array_index(log->edits, Edit, 0) : NULL;

    return (Edits){first, log ? first + log->edits->len : NULL, log};
}

Edits edits_after(Edits edits, int position)
{
    while (edits.first != edits.end && edits.first->step->position <= position)
        edits.first++;
    return edits;
}

/* The line's own, or the empty one where it would go. */
static Slot *find_slot(const FileLog *log, LineHash line)
{
    const guint32 half = line_shorten(line);
    Slot *slot = log->slots + ((guint64)half * log->n_slots >> 32);

    while (slot->edit && slot->line != half)
        slot = slot + 1 < log->slots + log->n_slots ? slot + 1 : log->slots;
    slot->line = half;
    return slot;
}

/* A vendored file has hundreds of edits, and each of their lines is looked for in the later ones.
 * With a GHashTable, that was a quarter of a poll. */
static void index_edits(FileLog *log)
{
    guint n_lines = 0;

    for (guint i = 0; i < log->edits->len; i++)
        n_lines += g_array_index(log->edits, Edit, i).file->n_lines;
    log->n_slots = n_lines + n_lines / 2 + 1;
    log->slots = g_new0(Slot, log->n_slots);
    for (guint i = 0; i < log->edits->len; i++) {
        const PatchFile *file = g_array_index(log->edits, Edit, i).file;

        for (guint k = 0; k < file->n_lines; k++)
            find_slot(log, file->lines[k])->edit = i + 1;
    }
}

bool edits_have(Edits edits, LineHash line)
{
    FileLog *log = edits.log;

    if (log && !log->slots && edits.end - edits.first > MOST_EDITS_SEARCHED)
        index_edits(log);
    if (log && log->slots)
        return find_slot(log, line)->edit > edits.first - &g_array_index(log->edits, Edit, 0);
    FOR_EACH_EDIT (edit, edits)
        if (patch_file_has(edit->file, line))
            return true;
    return false;
}

const Step *timeline_merge(const Timeline *timeline, const BranchCommit *merge)
{
    return merge ? g_hash_table_lookup(timeline->steps, merge) : NULL;
}

const Step *timeline_step(Timeline *timeline, const BranchChange *placed)
{
    const Change *change = placed->change;
    const Step *step = timeline_merge(timeline, placed->last ? placed->last->merge : NULL);

    if (!step)
        step = g_hash_table_lookup(timeline->steps, placed);
    if (!step && change->patch)
        step = add_step(timeline, placed, (Step){change, change->patch, placed, NULL, G_MAXINT});
    return step;
}

/* Of a step: the lines that it has from what it carries. */
typedef struct {
    Coverage *coverage;
    bool is_unknown; /* one of those patches is */
} Carried;

static void add_carried(Carried *carried, const Change *change)
{
    carried->is_unknown |= !change->patch && !change->is_merge;
    coverage_add(carried->coverage, change->patch, DIRECTION_SAME);
}

/* Returns whether it has any. */
static bool add_sources(const Timeline *timeline, Carried *carried, const BranchChange *placed)
{
    bool has_source = false;

    FOR_EACH (const Link, link, links_of_backport(timeline->links, placed))
        if (link_is_firm(link)) {
            add_carried(carried, link->relanding ? link->relanding : link->source);
            has_source = true;
        }
    return has_source;
}

/* A merge carries the sources of the backports that it brings, and its other changes themselves. */
static void add_merged(const Timeline *timeline, Carried *carried, const BranchCommit *merge)
{
    for (int position = merge->first; position < merge->position; position++) {
        const BranchCommit *commit = branch_commit_at(merge->branch, position);
        const Change *change = change_ending_at(commit);

        if (change && !add_sources(timeline, carried, commit->change))
            add_carried(carried, change);
    }
    FOR_EACH (const Change, source, merge_extends_reach(merge) ? timeline->history->sources : NULL)
        if (branch_merge_of(merge->branch, source) == merge)
            add_carried(carried, source);
}

static const Carried *find_carried(Timeline *timeline, const Step *step)
{
    Carried *carried = g_hash_table_lookup(timeline->carried, step);

    if (carried)
        return carried;
    carried = ARENA_NEW(timeline->arena, Carried,
                        .coverage = arena_own(timeline->arena, coverage_new(step->patch),
                                              (GDestroyNotify)coverage_free));
    g_hash_table_insert(timeline->carried, (void *)step, carried);
    if (step->placed)
        add_sources(timeline, carried, step->placed);
    else
        add_merged(timeline, carried, step->commit);
    return carried;
}

bool timeline_is_own_line(Timeline *timeline, const Edit *edit, LineHash line)
{
    const Step *step = edit->step;
    const Carried *carried = step->placed || step->commit ? find_carried(timeline, step) : NULL;

    return carried && !carried->is_unknown && coverage_lacks(carried->coverage, edit->file, line);
}
