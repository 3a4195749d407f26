/* What became of a line after it came to the branch. */
#include "analysis/presence/reader.h"

Partner partner_of(const Reader *reader, const Edit *edit, Reach reach)
{
    const Edits all = timeline_edits(reader->in->timeline, reader->branch, edit->file->print->path);

    return (Partner){*edit, reach, edits_after(all, edit->step->position)};
}

bool is_partner(const Reader *reader, const PatchFile *file)
{
    FOR_EACH (const Partner, partner, reader->partners)
        if (partner->edit.file == file)
            return true;
    return false;
}

const HunkMap *map_hunks(Reader *reader, const Fingerprint *one, const Fingerprint *other)
{
    if (reader->mapped[0] != one || reader->mapped[1] != other) {
        g_free(reader->map);
        reader->map = hunk_map_new(one, other);
        reader->mapped[0] = one;
        reader->mapped[1] = other;
    }
    return reader->map;
}

/* Any file has `return -1;` in many places. */
int find_in_place(Reader *reader, const Fingerprint *print, guint index, const Edit *edit,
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

/* How much more often the partners have the line, summed up, than the source. A PR that is picked
 * commit by commit writes lines and takes them out again, as the PR itself did. */
static int surplus_of_partners(const Reader *reader, LineHash line)
{
    int surplus = -fingerprint_net(reader->file->print, line);

    FOR_EACH (const Partner, partner, reader->partners)
        surplus += fingerprint_net(partner->edit.file->print, line);
    return surplus;
}

/* The source's old lines, put back, are none. */
bool is_own_code(const Reader *reader, const Edit *edit, guint index)
{
    const Fingerprint *print = edit->file->print;
    const LineHash line = print->lines[index];

    return !place_of(print, index).is_comment &&
           timeline_is_own_line(reader->in->timeline, edit, line) &&
           !fingerprint_net(reader->file->print, line) &&
           (!is_partner(reader, edit->file) || surplus_of_partners(reader, line) > 0);
}

bool is_revert_of_source(const Reader *reader, const Edit *edit)
{
    return array_has(source_fate(reader->in->reverts, edit->step->change)->reverts, reader->source);
}

static bool home_dropped(const Reader *reader, LineHash line)
{
    if (!reader->was_reverted_at_home)
        return edits_have(reader->later_at_home, line ^ LINE_ADDED);
    FOR_EACH_EDIT (edit, reader->later_at_home)
        if (patch_file_has(edit->file, line ^ LINE_ADDED) && !is_revert_of_source(reader, edit))
            return true;
    return false;
}

/* In a manifest, another's line will do as well: the branch has taken another version. */
static bool writes_in_place(const Reader *reader, const Edit *edit, guint hunk)
{
    const Fingerprint *print = edit->file->print;
    const bool is_manifest = edit->file->kind == PATH_MANIFEST;

    for (guint i = 0; i < print->n_lines; i++)
        if (print->lines[i] & LINE_ADDED && place_of(print, i).hunk == hunk &&
            (is_manifest ? !fingerprint_net(reader->file->print, print->lines[i])
                         : is_own_code(reader, edit, i)))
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

Fate follow_line(Reader *reader, const Partner *partner, guint index)
{
    const Fingerprint *print = partner->edit.file->print;
    const LineHash line = print->lines[index];
    Fate fate = {FATE_HELD, true, NULL};
    int copies = 1; /* it may be picked twice, and reverted once */

    if (!edits_have(partner->later, line ^ LINE_ADDED) || fingerprint_net(print, line) <= 0)
        return fate;
    if (home_dropped(reader, line))
        return (Fate){FATE_OBSOLETE, true, NULL};
    FOR_EACH_EDIT (edit, partner->later) {
        const bool is_undone_as_at_home =
            is_partner(reader, edit->file) && surplus_of_partners(reader, line) >= 0;
        const int hunk = copies && !is_undone_as_at_home
                             ? find_in_place(reader, print, index, edit, line ^ LINE_ADDED)
                             : -1;

        if (find_in_place(reader, print, index, edit, line) >= 0) {
            copies++;
            fate = (Fate){FATE_HELD, true, NULL};
        } else if (hunk >= 0 && line & LINE_ADDED && writes_in_place(reader, edit, (guint)hunk)) {
            return (Fate){FATE_REPLACED, true, NULL};
        } else if (hunk >= 0 && !moves_to_another_file(edit, line) && --copies == 0) {
            fate = (Fate){FATE_LOST, true, edit->step};
        }
    }
    return fate;
}
