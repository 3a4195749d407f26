/* What makes up for a line that no arrival has. */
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
    guint spare; /* of a partner's hunk: its own lines that stand for nothing yet */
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

static guint count_stand_ins(StandIns own)
{
    return own.kept + own.lost;
}

static bool has_enough(const HunkCounts *hunk, guint sign)
{
    return count_stand_ins(hunk->own[sign]) * STAND_IN_LINES >= hunk->absent[sign];
}

/* An added line cannot be made up for by removing others. */
static void lend(HunkCounts *from, HunkCounts *to, Nearness nearness)
{
    const guint absent = MAX(to->absent[0], to->absent[LINE_ADDED]);
    const guint cost =
        nearness == NEARNESS_SAME ? absent : (absent + STAND_IN_LINES - 1) / STAND_IN_LINES;

    if (nearness != NEARNESS_SAME &&
        (!from->spare || (has_enough(to, 0) && has_enough(to, LINE_ADDED))))
        return;
    add_stand_ins(&to->own[LINE_ADDED], from->own[LINE_ADDED]);
    add_stand_ins(&to->own[0], from->own[LINE_ADDED]);
    add_stand_ins(&to->own[0], from->own[0]);
    from->spare -= MIN(from->spare, cost);
}

static bool is_adrift(const HunkMap *map, guint n_hunks, guint other)
{
    for (guint hunk = 0; hunk < n_hunks; hunk++)
        if (hunks_nearness(map, hunk, other) != NEARNESS_NONE)
            return false;
    return true;
}

/* The partner's own lines go to the nearest of the source's hunks first, and are then spent:
 * one new `#include` does not stand for three hunks. */
static void find_stand_ins(Reader *reader, const Partner *partner, HunkCounts *hunks)
{
    const Fingerprint *print = reader->file->print, *copy = partner->edit.file->print;
    const guint n_hunks = places_count_hunks(print), n_others = places_count_hunks(copy);
    g_autofree HunkCounts *others = g_new0(HunkCounts, n_others);

    for (guint i = 0; i < copy->n_lines; i++) {
        HunkCounts *other = &others[place_of(copy, i).hunk];
        StandIns *own = &other->own[copy->lines[i] & LINE_ADDED];

        add_stand_ins(own, follow_stand_in(reader, partner, i));
        other->spare = MAX(other->spare, count_stand_ins(*own));
    }

    const HunkMap *map = map_hunks(reader, print, copy);
    for (Nearness nearness = NEARNESS_SAME; nearness <= NEARNESS_NONE; nearness++)
        for (guint other = 0; other < n_others; other++) {
            if (nearness == NEARNESS_NONE &&
                (partner->reach == REACH_HUNK || !is_adrift(map, n_hunks, other)))
                continue;
            for (guint hunk = 0; hunk < n_hunks; hunk++)
                if (hunks_nearness(map, hunk, other) == nearness)
                    lend(&others[other], &hunks[hunk], nearness);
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

/* The branch's copy of the file had other lines than the source's. */
static bool is_deleted(const Reader *reader)
{
    const Partner *last = array_last(reader->partners);

    return last && last->edit.file->print->is_deleted;
}

/* Two release lines differ too much for places to tell, so a conflict that someone settled with
 * code of their own counts for its whole file. */
static bool was_merged_up_by_hand(const Reader *reader)
{
    FOR_EACH (const Partner, partner, reader->goes_up ? reader->partners : NULL)
        for (guint i = 0; !partner->edit.step->placed && i < partner->edit.file->print->n_lines;
             i++)
            if (partner->edit.file->print->lines[i] & LINE_ADDED &&
                is_own_code(reader, &partner->edit, i))
                return true;
    return false;
}

/* The source moves a line, and the backport moves the branch's spelling of it. */
static bool moves_as_another_line(Reader *reader, guint index)
{
    const Fingerprint *print = reader->file->print;

    FOR_EACH (const Partner, partner,
              fingerprint_net(print, print->lines[index]) ? NULL : reader->partners) {
        const Fingerprint *copy = partner->edit.file->print;

        for (guint i = 0; i < copy->n_lines; i++)
            if (!fingerprint_net(copy, copy->lines[i]) && !place_of(copy, i).is_comment &&
                !fingerprint_find(print, copy->lines[i]).count &&
                hunks_nearness(map_hunks(reader, print, copy), place_of(print, index).hunk,
                               place_of(copy, i).hunk) == NEARNESS_SAME)
                return true;
    }
    return false;
}

/* The first that holds, short of other lines in its place. */
static Fate excuse_line(Reader *reader, guint index)
{
    const LineHash line = reader->file->print->lines[index];

    if (is_opaque(reader) || moves_as_another_line(reader, index))
        return (Fate){.kind = FATE_REPLACED};
    if (came_another_way(reader, index) || (!(line & LINE_ADDED) && is_deleted(reader)))
        return (Fate){FATE_HELD, true, NULL};

    /* If the branch has that change too, the line may well have come: a bundle's patch is only its
     * net effect. */
    const Change *dropper = find_dropper(reader, reader->file->print, index);
    if (dropper)
        return (Fate){FATE_OBSOLETE, branch_took(reader, dropper), NULL};
    if (another_pick_moves(reader, line))
        return (Fate){FATE_OBSOLETE, true, NULL};
    return (Fate){.kind = branch_never_had(reader, line) ? FATE_FOREIGN : FATE_ABSENT};
}

static void settle_hunk(Reader *reader, guint number, const HunkCounts *hunk, Fate *fates)
{
    const Fingerprint *print = reader->file->print;
    const bool has_no_place = !hunk->own[0].kept && branch_lacks_place(reader, number);

    for (guint i = 0; i < print->n_lines; i++) {
        const guint sign = print->lines[i] & LINE_ADDED;

        if (fates[i].kind != FATE_ABSENT || place_of(print, i).hunk != number)
            continue;
        if (has_no_place)
            fates[i].kind = FATE_FOREIGN;
        else if (has_enough(hunk, sign))
            fates[i] = fate_of_stand_ins(hunk->own[sign]);
    }
}

void explain_absent_lines(Reader *reader, Fate *fates)
{
    const Fingerprint *print = reader->file->print;
    g_autofree HunkCounts *hunks = g_new0(HunkCounts, places_count_hunks(print));

    for (guint i = 0; i < print->n_lines; i++)
        if (fates[i].kind == FATE_ABSENT && !place_of(print, i).is_comment) {
            fates[i] = excuse_line(reader, i);
            hunks[place_of(print, i).hunk].absent[print->lines[i] & LINE_ADDED] +=
                fates[i].kind == FATE_ABSENT;
        }
    if (was_merged_up_by_hand(reader)) {
        for (guint i = 0; i < print->n_lines; i++)
            fates[i].kind = fates[i].kind == FATE_ABSENT ? FATE_REPLACED : fates[i].kind;
        return;
    }
    FOR_EACH (const Partner, partner, reader->partners)
        find_stand_ins(reader, partner, hunks);
    for (guint hunk = 0; hunk < places_count_hunks(print); hunk++)
        if (hunks[hunk].absent[0] || hunks[hunk].absent[LINE_ADDED])
            settle_hunk(reader, hunk, &hunks[hunk], fates);
}

/* After a refactoring, #20 mends in legacy.c what #10 mends in parser.c. An update of a
 * dependency is no such thing. */
Fate find_rewrite(Reader *reader)
{
    const bool has_own_code = patch_has_kind(reader->source->patch, PATH_CODE);
    StandIns own = {0};

    FOR_EACH (const Arrival, arrival, reader->arrivals) {
        const Patch *patch = arrival->step->patch;

        for (guint i = 0; arrival->reach == REACH_PATCH && i < patch->n_files; i++) {
            const PatchFile *file = &patch->files[i];
            const Partner partner =
                partner_of(reader, &(Edit){arrival->step, file}, arrival->reach);
            const bool may_stand_in =
                file->kind == PATH_CODE || (file->kind == PATH_MANIFEST && !has_own_code);

            for (guint k = 0; may_stand_in && k < file->print->n_lines; k++)
                add_stand_ins(&own, follow_stand_in(reader, &partner, k));
        }
    }
    return fate_of_stand_ins(own);
}
