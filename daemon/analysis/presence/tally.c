/* Counts the fates of the source's lines, file by file. */
#include "analysis/history/graph.h"
#include "analysis/presence/reader.h"
#include "text/rules.h"

static void add_path(const Reader *reader, GPtrArray **paths)
{
    if (array_last(*paths) != reader->file->print->path)
        arena_append(reader->in->arena, paths, reader->file->print->path);
}

static void note_remover(const Reader *reader, Tally *tally, const Step *step)
{
    if (!step || array_has(tally->removers, step))
        return;
    arena_append(reader->in->arena, &tally->removers, step);
    if (!tally->removed_by || step->position > tally->removed_by->position)
        tally->removed_by = step;
}

static void count_line(const Reader *reader, guint index, Fate fate, Tally *tally)
{
    Arena *arena = reader->in->arena;

    tally->code += fate.kind != FATE_FOREIGN;
    tally->replaced += fate.kind == FATE_REPLACED;
    tally->obsolete += fate.kind == FATE_OBSOLETE && !fate.came;
    tally->came += fate.came;
    tally->stood_in += !fate.came && (fate.kind == FATE_REPLACED || fate.kind == FATE_LOST);
    tally->lost += fate.kind == FATE_LOST;
    if (fate.kind == FATE_REPLACED)
        add_path(reader, &tally->adapted_in);
    if (fate.kind != FATE_ABSENT && fate.kind != FATE_LOST)
        return;
    note_remover(reader, tally, fate.by);
    arena_append(arena, &tally->lacking, ARENA_NEW(arena, LackingLine, reader->file->print, index));
    if (!reader->partners->len)
        add_path(reader, &tally->left_out);
}

/* Nobody chose its lines, so any change to the file may be the right one, now and later. */
static void count_made_file(const Reader *reader, Tally *tally)
{
    const guint count = reader->file->n_lines;
    guint shared = 0;

    FOR_EACH (const Partner, partner, reader->partners) {
        const guint in_partner =
            patch_files_share(reader->file, partner->edit.file, DIRECTION_SAME);

        shared = MAX(shared, in_partner);
    }
    tally->code += count;
    tally->came += shared;
    tally->stood_in += count - shared;
    tally->replaced += count - shared;
    if (shared < count)
        add_path(reader, &tally->adapted_in);
}

static void count_file(Reader *reader, const PatchFile *file, Tally *tally)
{
    const Change *source = reader->source;
    const BranchCommit *landing = commit_on(source->commit, source->branch);
    g_autofree Fate *fates = g_new(Fate, file->print->n_lines);

    reader->file = file;
    find_partners(reader);
    if (file->is_by_a_tool && reader->partners->len) {
        count_made_file(reader, tally);
        return;
    }
    reader->on_branch = timeline_edits(reader->in->timeline, reader->branch, file->print->path);
    reader->at_home = timeline_edits(reader->in->timeline, source->branch, file->print->path);
    reader->later_at_home = edits_after(reader->at_home, landing ? landing->position : 0);
    find_fates(reader, fates);
    for (guint i = 0; i < file->print->n_lines; i++)
        if (!place_of(file->print, i).is_comment)
            count_line(reader, i, fates[i], tally);
}

/* A newer line has dependencies of its own, and whoever merges into it keeps those. */
static bool is_code(const Reader *reader, const PatchFile *file)
{
    const Arrival *first = array_at(reader->arrivals, 0);

    return file->kind == PATH_CODE ||
           (file->kind == PATH_VERSION && file->n_lines > VERSION_BUMP_LINES) ||
           (file->kind == PATH_MANIFEST && !(reader->goes_up && !first->step->placed));
}

/* Where no line came, the arrivals' own code stands for all of them. */
static void count_rewrite(Reader *reader, Tally *tally)
{
    const Fate fate = find_rewrite(reader);

    if (fate.kind == FATE_REPLACED) {
        *tally = (Tally){tally->patch, .code = tally->code, .replaced = tally->code,
                         .stood_in = tally->code};
    } else if (fate.kind == FATE_LOST) {
        tally->stood_in = tally->lost = array_length(tally->lacking);
        note_remover(reader, tally, fate.by);
    }
}

Tally tally_lines(const TallyInputs *in, const Change *source, const Branch *branch,
                  const GPtrArray *arrivals)
{
    g_autoptr(GPtrArray) partners = g_ptr_array_new_with_free_func(g_free);
    Reader reader = {.in = in,
                     .source = source,
                     .branch = branch,
                     .arrivals = arrivals,
                     .goes_up = source->branch && branch->rank < source->branch->rank,
                     .partners = partners};
    Tally tally = {.patch = source->patch};

    for (guint i = 0; i < source->patch->n_files; i++)
        if (is_code(&reader, &source->patch->files[i]) &&
            rule_covers_path(branch->rule, source->patch->files[i].print->path))
            count_file(&reader, &source->patch->files[i], &tally);
    if (tally.code && !tally.came && !tally.lost)
        count_rewrite(&reader, &tally);
    tally.unread_merge = tally.lacking ? reader.unread_merge : NULL;
    g_free(reader.map);
    return tally;
}
