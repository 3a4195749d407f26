#include "analysis/presence/tally.h"

#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "patch/fingerprint.h"
#include "patch/places.h"

typedef enum {
    FATE_ABSENT,
    FATE_HELD,
    FATE_REPLACED,
    FATE_OBSOLETE,
    FATE_LOST,
    FATE_FOREIGN, /* the branch never had what it changes */
} FateKind;

typedef struct {
    FateKind kind;
    const Step *by; /* what took it out */
} Fate;

/* A file of an arrival that stands for the source's file. */
typedef struct {
    Edit edit;
    Reach reach;
    Edits later;
} Partner;

/* An arrival's own lines, in one place. */
typedef struct {
    guint kept, lost;
    const Step *removed_by;
} StandIns;

typedef struct {
    const TallyInputs *in;
    const Change *source;
    const Branch *branch;
    const GArray *arrivals;
    bool was_reverted; /* on its own branch */
    Tally tally;

    /* For the file in hand. */
    const PatchFile *file;
    GArray *partners;
    Edits edits, at_home, later_at_home;

    /* The last that was made. */
    HunkMap *map;
    const Fingerprint *mapped[2];
} Reader;

static const HunkMap *map_hunks(Reader *reader, const Fingerprint *one, const Fingerprint *other)
{
    if (reader->mapped[0] != one || reader->mapped[1] != other) {
        g_free(reader->map);
        reader->map = hunk_map_new(one, other);
        reader->mapped[0] = one;
        reader->mapped[1] = other;
    }
    return reader->map;
}

/* The hunk in which `edit` makes the change `line` where `print` has its line `index`; else -1. Any
 * file has `return -1;` in many places. */
static int find_in_place(Reader *reader, const Fingerprint *print, guint index, const Edit *edit,
                         LineHash line)
{
    const Fingerprint *other = edit->file->print;
    const LineRange found =
        fingerprint_net(other, line) > 0 ? fingerprint_find(other, line) : (LineRange){0};

    for (guint i = found.first; i < found.first + found.count; i++)
        if (hunks_meet(map_hunks(reader, print, other), place_of(print, index).hunk,
                       place_of(other, i).hunk, line))
            return (int)place_of(other, i).hunk;
    return -1;
}

/* What reverts the source does not show that a line of it is needless. */
static bool moves_on(const Reader *reader, const Edit *edit)
{
    return !array_has(source_fate(reader->in->reverts, edit->step->change)->reverts, reader->source);
}

static bool home_dropped(const Reader *reader, LineHash line)
{
    if (!reader->was_reverted)
        return edits_have(reader->later_at_home, line ^ LINE_ADDED);
    FOR_EACH_EDIT (edit, reader->later_at_home)
        if (patch_file_has(edit->file, line ^ LINE_ADDED) && moves_on(reader, edit))
            return true;
    return false;
}

static bool moves_to_another_file(const Edit *edit, LineHash line)
{
    const Patch *patch = edit->step->patch;

    for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
        if (path_kind_is_program(file->kind) && patch_file_has(file, line))
            return true;
    return false;
}

static bool is_partner(const Reader *reader, const PatchFile *file)
{
    for (guint i = 0; i < reader->partners->len; i++)
        if (g_array_index(reader->partners, Partner, i).edit.file == file)
            return true;
    return false;
}

/* A PR that is picked commit by commit writes lines and takes them out again, as the PR did. */
static int net_of_partners(const Reader *reader, LineHash line)
{
    int net = 0;

    for (guint i = 0; i < reader->partners->len; i++)
        net += fingerprint_net(g_array_index(reader->partners, Partner, i).edit.file->print, line);
    return net;
}

/* Code that the step wrote itself. The source's old lines, put back, are none. */
static bool is_own_code(const Reader *reader, const Edit *edit, guint index)
{
    const Fingerprint *print = edit->file->print;
    const LineHash line = print->lines[index];

    return !place_of(print, index).is_comment &&
           timeline_is_own_line(reader->in->timeline, edit, line) &&
           !fingerprint_net(reader->file->print, line) &&
           (reader->partners->len == 1 || !is_partner(reader, edit->file) || net_of_partners(reader, line) > 0);
}

/* In a manifest, any line will do: the branch has taken another version. */
static bool adds_own_code(const Reader *reader, const Edit *edit, guint hunk)
{
    const Fingerprint *print = edit->file->print;

    for (guint i = 0; i < print->n_lines; i++)
        if (print->lines[i] & LINE_ADDED && place_of(print, i).hunk == hunk &&
            (is_own_code(reader, edit, i) ||
             (edit->file->kind == PATH_MANIFEST && !fingerprint_net(reader->file->print, print->lines[i]))))
            return true;
    return false;
}

/* What became of a line that `from` brought. */
static Fate follow(Reader *reader, const Partner *from, guint index)
{
    const Fingerprint *print = from->edit.file->print;
    const LineHash line = print->lines[index];
    Fate fate = {FATE_HELD, NULL};

    if (!edits_have(from->later, line ^ LINE_ADDED))
        return fate;
    if (home_dropped(reader, line))
        return (Fate){FATE_OBSOLETE, NULL};
    if (fingerprint_net(print, line) <= 0)
        return fate;
    FOR_EACH_EDIT (edit, from->later) {
        const int net = fingerprint_net(edit->file->print, line);

        if (net > 0)
            fate = (Fate){FATE_HELD, NULL};
        if (net >= 0 || fate.kind == FATE_LOST ||
            (is_partner(reader, edit->file) &&
             net_of_partners(reader, line) >= fingerprint_net(reader->file->print, line)))
            continue;

        const int hunk = find_in_place(reader, print, index, edit, line ^ LINE_ADDED);
        if (hunk >= 0 && line & LINE_ADDED && adds_own_code(reader, edit, (guint)hunk))
            return (Fate){FATE_REPLACED, NULL};
        if (hunk >= 0 && !moves_to_another_file(edit, line))
            fate = (Fate){FATE_LOST, edit->step};
    }
    return fate;
}

static bool is_copied_in_place(Reader *reader, guint index)
{
    const Fingerprint *print = reader->file->print;

    for (guint i = 0; i < reader->partners->len; i++)
        if (find_in_place(reader, print, index, &g_array_index(reader->partners, Partner, i).edit,
                          print->lines[index]) >= 0)
            return true;
    return false;
}

/* Follows the arrivals' copies of one text, which the source has `range.count` times. The last
 * arrival goes first: it may have picked the source again. */
static void follow_copies(Reader *reader, LineRange range, Fate *fates)
{
    const LineHash line = reader->file->print->lines[range.first];
    guint n_copies = 0;

    for (guint i = reader->partners->len; i-- > 0 && n_copies < range.count;) {
        const Partner *partner = &g_array_index(reader->partners, Partner, i);
        const LineRange copies = fingerprint_find(partner->edit.file->print, line);

        for (guint k = 0; k < copies.count && n_copies < range.count; k++)
            fates[range.first + n_copies++] = follow(reader, partner, copies.first + k);
    }
    /* Two of three came: the lack belongs where the backport has none. */
    for (guint i = range.first, lack = i + n_copies; i < lack && lack < range.first + range.count; i++)
        if (!is_copied_in_place(reader, i)) {
            fates[lack++] = fates[i];
            fates[i] = (Fate){FATE_ABSENT, NULL};
        }
}

/* The branch had it already, or someone mended the backport and named nothing. */
static Fate follow_other_copy(Reader *reader, guint index)
{
    const Fingerprint *print = reader->file->print;
    const LineHash line = print->lines[index];
    const Edits edits = edits_have(reader->edits, line) ? reader->edits : (Edits){0};

    FOR_EACH_EDIT (edit, edits)
        if (!is_partner(reader, edit->file) && find_in_place(reader, print, index, edit, line) >= 0) {
            const Fate fate = follow(reader, &(Partner){*edit, REACH_HUNK, edits_after(reader->edits, edit->step->position)},
                                     fingerprint_find(edit->file->print, line).first);

            if (fate.kind == FATE_HELD)
                return fate;
        }
    return (Fate){FATE_ABSENT, NULL};
}

static void count_stand_in(Reader *reader, const Partner *partner, guint index, StandIns *count)
{
    const Fate fate = follow(reader, partner, index);

    count->kept += fate.kind != FATE_LOST;
    count->lost += fate.kind == FATE_LOST;
    count->removed_by = fate.by ? fate.by : count->removed_by;
}

static void add_stand_ins(StandIns *sum, StandIns more)
{
    sum->kept += more.kept;
    sum->lost += more.lost;
    sum->removed_by = more.removed_by ? more.removed_by : sum->removed_by;
}

/* Adds the partner's own lines to each hunk of the source that they may stand for. */
static void find_stand_ins(Reader *reader, const Partner *partner, StandIns *by_hunk)
{
    const Fingerprint *print = reader->file->print, *copy = partner->edit.file->print;
    const guint n_hunks = places_count_hunks(print);
    g_autofree StandIns *own = g_new0(StandIns, places_count_hunks(copy));

    for (guint i = 0; i < copy->n_lines; i++)
        if (is_own_code(reader, &partner->edit, i))
            count_stand_in(reader, partner, i, &own[place_of(copy, i).hunk]);
    for (guint other = 0; other < places_count_hunks(copy); other++) {
        const HunkMap *map = own[other].kept || own[other].lost ? map_hunks(reader, print, copy) : NULL;
        bool is_adrift = partner->reach >= REACH_FILE;

        for (guint hunk = 0; map && hunk < n_hunks; hunk++)
            is_adrift &= !hunks_meet(map, hunk, other, 0);
        for (guint hunk = 0; map && hunk < n_hunks; hunk++)
            if (is_adrift || hunks_meet(map, hunk, other, 0))
                add_stand_ins(&by_hunk[hunk], own[other]);
    }
}

static Fate fate_of_stand_ins(StandIns count)
{
    return count.kept > count.lost ? (Fate){FATE_REPLACED, NULL}
                                   : (Fate){count.lost ? FATE_LOST : FATE_ABSENT, count.removed_by};
}

/* GitHub shows no line of one of the two, so any change to the file may be the right one. */
static bool is_opaque(const Reader *reader)
{
    for (guint i = 0; i < reader->partners->len; i++)
        if (!g_array_index(reader->partners, Partner, i).edit.file->print->visible)
            return true;
    return reader->partners->len && !reader->file->print->visible;
}

/* For each hunk, the fate of its lines that did not come. The caller owns the result. */
static Fate *weigh_stand_ins(Reader *reader, const Fate *fates)
{
    const Fingerprint *print = reader->file->print;
    const guint n_hunks = places_count_hunks(print);
    g_autofree StandIns *stand_ins = g_new0(StandIns, n_hunks);
    g_autofree guint *absent = g_new0(guint, n_hunks);
    Fate *by_hunk = g_new0(Fate, n_hunks);

    for (guint i = 0; i < print->n_lines; i++)
        absent[place_of(print, i).hunk] += !fates[i].kind && !place_of(print, i).is_comment;
    for (guint i = 0; i < reader->partners->len; i++)
        find_stand_ins(reader, &g_array_index(reader->partners, Partner, i), stand_ins);
    for (guint hunk = 0; hunk < n_hunks; hunk++)
        if (is_opaque(reader))
            by_hunk[hunk].kind = FATE_REPLACED;
        else if ((stand_ins[hunk].kept + stand_ins[hunk].lost) * STAND_IN_LINES >= absent[hunk])
            by_hunk[hunk] = fate_of_stand_ins(stand_ins[hunk]);
    return by_hunk;
}

static bool is_inherited(const Reader *reader, const Change *change)
{
    return branch_inherits(reader->in->history, reader->branch, change);
}

static bool was_carried(const Reader *reader, const Change *change)
{
    FOR_EACH (const Link, link, links_on_branch(reader->in->reverts->links, change, reader->branch))
        if (link->backport->last && (link_names_source(link) || link->match >= MATCH_PART))
            return true;
    return false;
}

/* #9 added cache.c after the cut, or the line that #10 now removes, and never came. */
static bool branch_never_had(const Reader *reader, LineHash line)
{
    const Change *adder = history_file_added_by(reader->in->history, reader->file->print->path);

    if (adder && adder != reader->source && !reader->edits.first && !is_inherited(reader, adder))
        return true;
    if (line & LINE_ADDED || edits_have(reader->edits, line ^ LINE_ADDED))
        return false;
    for (const Edit *edit = reader->at_home.first; edit != reader->later_at_home.first; edit++)
        if (edit->step->change != reader->source && fingerprint_net(edit->file->print, line) < 0 && !is_inherited(reader, edit->step->change))
            return true;
    return false;
}

/* #10 moves a line and #11 moves it back, so the patch of their bundle leaves it alone. */
static bool another_pick_moves(const Reader *reader, LineHash line)
{
    FOR_EACH_EDIT (edit, reader->at_home)
        if (edit->step->change != reader->source && fingerprint_find(edit->file->print, line).count &&
            !fingerprint_net(edit->file->print, line) && was_carried(reader, edit->step->change))
            return true;
    return false;
}

/* For a line that is lacking in every form. One that a change on the branch has overtaken came, as
 * far as can be told: a bundle's patch is only its net effect. */
static FateKind find_excuse(Reader *reader, guint index)
{
    const Fingerprint *print = reader->file->print;

    FOR_EACH_EDIT (edit, reader->later_at_home)
        if (find_in_place(reader, print, index, edit, print->lines[index] ^ LINE_ADDED) >= 0 && moves_on(reader, edit)) {
            const Change *dropper = edit->step->change;

            reader->tally.came += is_inherited(reader, dropper) || was_carried(reader, dropper);
            return FATE_OBSOLETE;
        }
    if (!fingerprint_net(print, print->lines[index]) && another_pick_moves(reader, print->lines[index]))
        return FATE_OBSOLETE;
    return branch_never_had(reader, print->lines[index]) ? FATE_FOREIGN : FATE_ABSENT;
}

static void add_path(const Reader *reader, GPtrArray **paths)
{
    if (array_last(*paths) != reader->file->print->path)
        arena_append(reader->in->arena, paths, reader->file->print->path);
}

static void note_remover(Tally *tally, const Step *step)
{
    if (step && (!tally->removed_by || step->position > tally->removed_by->position))
        tally->removed_by = step;
}

static void count_line(Reader *reader, guint index, Fate fate)
{
    Tally *tally = &reader->tally;
    Arena *arena = reader->in->arena;

    tally->code += fate.kind != FATE_FOREIGN;
    tally->held += fate.kind == FATE_HELD;
    tally->replaced += fate.kind == FATE_REPLACED;
    tally->obsolete += fate.kind == FATE_OBSOLETE;
    tally->lost += fate.kind == FATE_LOST;
    if (fate.kind == FATE_REPLACED)
        add_path(reader, &tally->adapted_in);
    if (fate.kind != FATE_ABSENT && fate.kind != FATE_LOST)
        return;
    tally->lacking++;
    note_remover(tally, fate.by);
    arena_append(arena, &tally->lacks, ARENA_NEW(arena, Lack, reader->file->print, index));
    if (!reader->partners->len)
        add_path(reader, &tally->left_out);
}

static Partner partner_of(const Reader *reader, const Arrival *arrival, const PatchFile *file)
{
    return (Partner){{arrival->step, file},
                     arrival->reach,
                     edits_after(timeline_edits(reader->in->timeline, reader->branch, file->print->path), arrival->step->position)};
}

/* #10 changes a function that is in another file on the branch. */
static bool has_lines_of_file(const Reader *reader, const Edit *edit)
{
    const PatchFile *file = reader->file;
    guint shared = 0;

    if (!path_kind_is_program(edit->file->kind) ||
        patch_find_path(reader->source->patch, edit->file->print->path))
        return false;
    for (guint i = 0; i < file->n_lines; i++)
        shared += patch_file_has(edit->file, file->lines[i]) &&
                  timeline_is_own_line(reader->in->timeline, edit, file->lines[i]);
    return shared > CHANCE_LINES || (shared && shared * 2 >= MIN(file->n_lines, edit->file->n_lines));
}

static void add_partners(Reader *reader, const Arrival *arrival)
{
    const Patch *source = reader->source->patch, *brought = arrival->step->patch;
    const PatchFile *first;
    const guint count = patch_find_partners(source, reader->file, brought, DIRECTION_SAME, &first);

    for (guint i = 0; i < count; i++)
        if (patch_may_stand_for(source, reader->file, &first[i]))
            g_array_append_vals(reader->partners, (Partner[]){partner_of(reader, arrival, &first[i])}, 1);
}

static void add_other_files(Reader *reader, const Arrival *arrival)
{
    const Patch *brought = arrival->step->patch;

    for (const PatchFile *file = brought->files; file < brought->files + brought->n_files; file++)
        if (!is_partner(reader, file) && has_lines_of_file(reader, &(Edit){arrival->step, file}))
            g_array_append_vals(reader->partners, (Partner[]){partner_of(reader, arrival, file)}, 1);
}

/* Returns whether every line has a copy. */
static bool follow_file(Reader *reader, Fate *fates)
{
    const Fingerprint *print = reader->file->print;
    bool is_whole = true;

    for (LineRange range = {0}; range.first < print->n_lines; range.first += range.count) {
        for (range.count = 1; range.first + range.count < print->n_lines &&
                              print->lines[range.first + range.count] == print->lines[range.first];)
            range.count++;
        follow_copies(reader, range, fates);
    }
    for (guint i = 0; i < print->n_lines; i++)
        is_whole &= fates[i].kind || place_of(print, i).is_comment;
    return is_whole;
}

static void read_file(Reader *reader)
{
    const Fingerprint *print = reader->file->print;
    g_autofree Fate *fates = g_new0(Fate, print->n_lines);
    g_autofree Fate *by_hunk = NULL;

    g_array_set_size(reader->partners, 0);
    for (guint i = 0; i < reader->arrivals->len; i++)
        add_partners(reader, &g_array_index(reader->arrivals, Arrival, i));
    if (!follow_file(reader, fates)) {
        const guint n_partners = reader->partners->len;

        for (guint i = 0; i < reader->arrivals->len; i++)
            add_other_files(reader, &g_array_index(reader->arrivals, Arrival, i));
        if (reader->partners->len > n_partners)
            follow_file(reader, memset(fates, 0, print->n_lines * sizeof *fates));
        by_hunk = weigh_stand_ins(reader, fates);
    }
    for (guint i = 0; i < print->n_lines; i++) {
        const Place place = place_of(print, i);
        Fate fate = fates[i];
        if (place.is_comment)
            continue;

        if (fate.kind) {
            reader->tally.came++;
        } else if (by_hunk[place.hunk].kind == FATE_REPLACED) {
            fate = by_hunk[place.hunk];
            reader->tally.stood_in++;
        } else if ((fate = follow_other_copy(reader, i)).kind) {
            reader->tally.came++;
        } else if (!(fate.kind = find_excuse(reader, i))) {
            fate = by_hunk[place.hunk];
            reader->tally.stood_in += fate.kind == FATE_LOST;
        }
        count_line(reader, i, fate);
    }
}

/* After a refactoring, #20 mends in legacy.c what #10 mends in parser.c. */
static void weigh_rewrite(Reader *reader)
{
    Tally *tally = &reader->tally;
    StandIns own = {0};

    for (guint i = 0; i < reader->arrivals->len; i++) {
        const Arrival *arrival = &g_array_index(reader->arrivals, Arrival, i);
        const Patch *patch = arrival->step->patch;

        for (guint k = 0; arrival->reach == REACH_PATCH && k < patch->n_files; k++) {
            const Partner partner = partner_of(reader, arrival, &patch->files[k]);

            for (guint n = 0; n < partner.edit.file->print->n_lines; n++)
                if (path_kind_is_program(partner.edit.file->kind) && is_own_code(reader, &partner.edit, n))
                    count_stand_in(reader, &partner, n, &own);
        }
    }

    const Fate fate = fate_of_stand_ins(own);
    if (fate.kind == FATE_LOST) {
        tally->stood_in = tally->lost = tally->lacking + tally->replaced;
        note_remover(tally, fate.by);
    } else if (fate.kind == FATE_REPLACED) {
        const guint rewritten = tally->code - tally->obsolete;

        *tally = (Tally){.code = tally->code,
                         .obsolete = tally->obsolete,
                         .replaced = rewritten,
                         .stood_in = MAX(rewritten, 1)};
    }
}

Tally tally_lines(const TallyInputs *in, const Change *source, const Branch *branch,
                  const GArray *arrivals)
{
    const BranchCommit *at_home = commit_on(source->commit, source->branch);
    g_autoptr(GArray) partners = g_array_new(FALSE, FALSE, sizeof(Partner));
    Reader reader = {in, source, branch, arrivals, source_fate(in->reverts, source)->reversals != NULL, .partners = partners};

    for (guint i = 0; i < source->patch->n_files; i++) {
        const PatchFile *file = &source->patch->files[i];
        if (!path_kind_is_program(file->kind))
            continue;

        reader.file = file;
        reader.edits = timeline_edits(in->timeline, branch, file->print->path);
        reader.at_home = timeline_edits(in->timeline, source->branch, file->print->path);
        reader.later_at_home = edits_after(reader.at_home, at_home ? at_home->position : 0);
        read_file(&reader);
    }
    if (reader.file && !reader.tally.came && !reader.tally.lost)
        weigh_rewrite(&reader);
    g_free(reader.map);
    return reader.tally;
}
