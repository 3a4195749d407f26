/* What makes up for a line that no arrival has: other lines in its place, the same line from
 * another change, or that the branch can do without it. */
#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "analysis/presence/reader.h"

/* An arrival's own lines, in one place. */
typedef struct {
    guint kept, lost;
    const Step *removed_by;
} StandIns;

/* Of one hunk. Each has its removed lines at 0, and its added ones at LINE_ADDED. */
typedef struct {
    guint absent[2];
    StandIns own[2];
    bool is_deleted; /* the code that it changes, on the branch */
} HunkCounts;

static void add_stand_ins(StandIns *sum, StandIns more)
{
    sum->kept += more.kept;
    sum->lost += more.lost;
    sum->removed_by = more.removed_by ? more.removed_by : sum->removed_by;
}

static StandIns follow_stand_in(Reader *reader, const Partner *partner, guint index)
{
    if (!is_own_code(reader, &partner->edit, index))
        return (StandIns){0};

    const Fate fate = follow_line(reader, partner, index);
    return (StandIns){fate.kind != FATE_LOST, fate.kind == FATE_LOST, fate.by};
}

static Fate fate_of_stand_ins(StandIns count)
{
    if (count.kept > count.lost)
        return (Fate){.kind = FATE_REPLACED};
    return (Fate){.kind = count.lost ? FATE_LOST : FATE_ABSENT, .by = count.removed_by};
}

/* Adds the own lines of one of the partner's hunks to each of the source's that they may stand for.
 * An added line cannot be made up for by removing others. */
static void spread_stand_ins(Reader *reader, const Partner *partner, guint other,
                             const StandIns own[2], HunkCounts *hunks)
{
    const Fingerprint *print = reader->file->print;
    const HunkMap *map = map_hunks(reader, print, partner->edit.file->print);
    bool is_adrift = partner->reach >= REACH_FILE;

    for (guint hunk = 0; hunk < places_count_hunks(print); hunk++)
        is_adrift &= !hunks_meet(map, hunk, other, 0);
    for (guint hunk = 0; hunk < places_count_hunks(print); hunk++)
        if (is_adrift || hunks_meet(map, hunk, other, 0)) {
            add_stand_ins(&hunks[hunk].own[LINE_ADDED], own[LINE_ADDED]);
            add_stand_ins(&hunks[hunk].own[0], own[LINE_ADDED]);
            add_stand_ins(&hunks[hunk].own[0], own[0]);
        }
}

static void find_stand_ins(Reader *reader, const Partner *partner, HunkCounts *hunks)
{
    const Fingerprint *copy = partner->edit.file->print;
    g_autofree HunkCounts *others = g_new0(HunkCounts, places_count_hunks(copy));

    for (guint i = 0; i < copy->n_lines; i++)
        add_stand_ins(&others[place_of(copy, i).hunk].own[copy->lines[i] & LINE_ADDED],
                      follow_stand_in(reader, partner, i));
    for (guint other = 0; other < places_count_hunks(copy); other++) {
        const StandIns *own = others[other].own;

        if (own[0].kept || own[0].lost || own[LINE_ADDED].kept || own[LINE_ADDED].lost)
            spread_stand_ins(reader, partner, other, own, hunks);
    }
}

/* The lines of one of the two are not known, so any change to the file may be the right one. */
static bool is_opaque(const Reader *reader)
{
    FOR_EACH (const Partner, partner, reader->partners)
        if (fingerprint_is_hidden(partner->edit.file->print) || !reader->file->print->visible)
            return true;
    return false;
}

/* The branch had it already, or someone mended the backport and named nothing. */
static bool came_another_way(Reader *reader, guint index)
{
    const Fingerprint *print = reader->file->print;
    const LineHash line = print->lines[index];

    if (!edits_have(reader->on_branch, line))
        return false;
    FOR_EACH_EDIT (edit, reader->on_branch)
        if (!is_partner(reader, edit->file) &&
            find_in_place(reader, print, index, edit, line) >= 0) {
            const Partner other = partner_of(reader, edit, REACH_HUNK);

            if (follow_line(reader, &other, fingerprint_find(edit->file->print, line).first).kind ==
                FATE_HELD)
                return true;
        }
    return false;
}

static bool is_inherited(const Reader *reader, const Change *change)
{
    return branch_inherits(reader->in->history, reader->branch, change);
}

/* The later change that dropped the line at home; or NULL. */
static const Change *find_dropper(Reader *reader, guint index)
{
    const Fingerprint *print = reader->file->print;

    FOR_EACH_EDIT (edit, reader->later_at_home)
        if (find_in_place(reader, print, index, edit, print->lines[index] ^ LINE_ADDED) >= 0 &&
            shows_needless(reader, edit, print->lines[index]))
            return edit->step->change;
    return NULL;
}

/* #10 moves a line and #11 moves it back, so the patch of their bundle leaves it alone. */
static bool another_pick_moves(const Reader *reader, LineHash line)
{
    if (fingerprint_net(reader->file->print, line))
        return false;
    FOR_EACH_EDIT (edit, reader->at_home)
        if (edit->step->change != reader->source &&
            fingerprint_find(edit->file->print, line).count &&
            !fingerprint_net(edit->file->print, line) &&
            !is_inherited(reader, edit->step->change) && branch_took(reader, edit->step->change))
            return true;
    return false;
}

/* #9 added cache.c after the cut, or the line that #10 now removes, and never came. */
static bool branch_never_had(const Reader *reader, LineHash line)
{
    const Change *adder = history_file_added_by(reader->in->history, reader->file->print->path);

    if (adder && adder != reader->source && !reader->on_branch.first &&
        !is_inherited(reader, adder))
        return true;
    if (line & LINE_ADDED || edits_have(reader->on_branch, line ^ LINE_ADDED))
        return false;
    for (const Edit *edit = reader->at_home.first; edit != reader->later_at_home.first; edit++)
        if (edit->step->change != reader->source && fingerprint_net(edit->file->print, line) < 0 &&
            !is_inherited(reader, edit->step->change))
            return true;
    return false;
}

/* Whether the edit removes that text for good, and writes nothing in its place. */
static bool deletes(const Reader *reader, const Edit *edit, uint32_t text)
{
    const Fingerprint *print = edit->file->print;
    const int index = places_find_removal(print, text);

    if (index < 0 || is_partner(reader, edit->file))
        return false;
    for (guint i = 0; i < print->n_lines; i++)
        if (print->lines[i] & LINE_ADDED &&
            place_of(print, i).hunk == place_of(print, (guint)index).hunk)
            return false;

    const LineHash added = print->lines[index] | LINE_ADDED;
    return !moves_to_another_file(edit, added) &&
           !edits_have(edits_after(reader->on_branch, edit->step->position), added);
}

/* 5.x deletes a deprecated function, and a fix to that function is then merged up from 4.x. */
static bool branch_deleted_place(const Reader *reader, guint hunk)
{
    g_autoptr(GArray) texts = places_list_old_texts(reader->file->print, hunk);

    FOR_EACH_EDIT (edit, reader->on_branch) {
        guint deleted = 0;

        for (guint i = 0; i < texts->len; i++)
            deleted += deletes(reader, edit, g_array_index(texts, uint32_t, i));
        if (deleted > 1 && deleted * 2 > texts->len)
            return true;
    }
    return false;
}

/* The first that holds. */
static Fate explain_line(Reader *reader, guint index, const HunkCounts *hunk)
{
    const LineHash line = reader->file->print->lines[index];
    const StandIns own = hunk->own[line & LINE_ADDED];
    const bool are_enough =
        (own.kept + own.lost) * STAND_IN_LINES >= hunk->absent[line & LINE_ADDED];
    const Fate by_stand_ins = fate_of_stand_ins(are_enough ? own : (StandIns){0});

    if (is_opaque(reader))
        return (Fate){.kind = FATE_REPLACED};
    if (came_another_way(reader, index))
        return (Fate){FATE_HELD, true, NULL};
    if (by_stand_ins.kind == FATE_REPLACED)
        return (Fate){.kind = FATE_REPLACED};

    /* If the branch has that change too, the line may well have come: a bundle's patch is only its
     * net effect. */
    const Change *dropper = find_dropper(reader, index);
    if (dropper)
        return (Fate){FATE_OBSOLETE, branch_took(reader, dropper), NULL};
    if (another_pick_moves(reader, line))
        return (Fate){FATE_OBSOLETE, true, NULL};
    if (hunk->is_deleted || branch_never_had(reader, line))
        return (Fate){.kind = FATE_FOREIGN};
    return by_stand_ins;
}

void explain_absent_lines(Reader *reader, Fate *fates)
{
    const Fingerprint *print = reader->file->print;
    g_autofree HunkCounts *hunks = g_new0(HunkCounts, places_count_hunks(print));

    for (guint i = 0; i < print->n_lines; i++)
        if (fates[i].kind == FATE_ABSENT && !place_of(print, i).is_comment)
            hunks[place_of(print, i).hunk].absent[print->lines[i] & LINE_ADDED]++;
    FOR_EACH (const Partner, partner, reader->partners)
        find_stand_ins(reader, partner, hunks);
    for (guint hunk = 0; hunk < places_count_hunks(print); hunk++)
        hunks[hunk].is_deleted = hunks[hunk].absent[LINE_ADDED] && !hunks[hunk].own[0].kept &&
                                 branch_deleted_place(reader, hunk);
    for (guint i = 0; i < print->n_lines; i++)
        if (fates[i].kind == FATE_ABSENT && !place_of(print, i).is_comment)
            fates[i] = explain_line(reader, i, &hunks[place_of(print, i).hunk]);
}

/* After a refactoring, #20 mends in legacy.c what #10 mends in parser.c. */
Fate find_rewrite(Reader *reader)
{
    StandIns own = {0};

    FOR_EACH (const Arrival, arrival, reader->arrivals) {
        const Patch *patch = arrival->step->patch;

        for (guint i = 0; arrival->reach == REACH_PATCH && i < patch->n_files; i++) {
            const PatchFile *file = &patch->files[i];
            const Partner partner =
                partner_of(reader, &(Edit){arrival->step, file}, arrival->reach);

            for (guint k = 0; path_kind_is_program(file->kind) && k < file->print->n_lines; k++)
                add_stand_ins(&own, follow_stand_in(reader, &partner, k));
        }
    }
    return fate_of_stand_ins(own);
}
