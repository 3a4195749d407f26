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

    return !place_of(print, index).is_comment && (print->visible || fingerprint_is_hidden(print)) &&
           timeline_is_own_line(reader->in->timeline, edit, line) &&
           !fingerprint_net(reader->file->print, line) &&
           (!is_partner(reader, edit->file) || surplus_of_partners(reader, line) > 0);
}

const PatchFile *find_file_with(const Step *step, LineHash line)
{
    const Patch *patch = step->patch;

    for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
        if (path_kind_is_program(file->kind) && patch_file_has(file, line))
            return file;
    return NULL;
}

/* In a manifest, another's line will do as well: the branch has taken another version. */
static bool may_replace(const Reader *reader, const Edit *edit, guint index)
{
    const LineHash line = edit->file->print->lines[index];

    return line & LINE_ADDED &&
           (edit->file->kind == PATH_MANIFEST ? !fingerprint_net(reader->file->print, line)
                                              : is_own_code(reader, edit, index));
}

/* What became of the lines that the hunk writes in place of one: absent if it writes none. */
static Fate follow_replacement(Reader *reader, const Edit *edit, guint hunk)
{
    const Fingerprint *print = edit->file->print;
    const Partner next = partner_of(reader, edit, REACH_HUNK);
    const void *key = GUINT_TO_POINTER(hunk);
    Fate fate = {0};

    if (!reader->replacements)
        reader->replacements = pair_map_new(reader->in->arena);

    const Fate *known = pair_map_get(reader->replacements, edit, key);
    if (known)
        return *known;
    for (guint i = 0; i < print->n_lines && fate.kind != FATE_REPLACED; i++)
        if (place_of(print, i).hunk == hunk && may_replace(reader, edit, i)) {
            fate = follow_line(reader, &next, i);
            fate.kind = fate.kind == FATE_LOST ? FATE_LOST : FATE_REPLACED;
        }
    pair_map_put(reader->replacements, edit, key,
                 arena_copy(reader->in->arena, &fate, sizeof fate));
    return fate;
}

/* What became of an added line that the hunk takes out: absent if nothing carries it on. */
static Fate follow_successor(Reader *reader, const Edit *edit, guint hunk, LineHash line)
{
    const PatchFile *file = find_file_with(edit->step, line);
    if (!file)
        return follow_replacement(reader, edit, hunk);

    const Partner moved = partner_of(reader, &(Edit){edit->step, file}, REACH_HUNK);
    return follow_line(reader, &moved, fingerprint_find(file->print, line).first);
}

/* The source is picked a second time, and that is reverted. But a merge makes one of two copies,
 * unless it brings the revert too. */
static bool undoes_duplicate(const Reader *reader, const Step *duplicate, const Step *step)
{
    return duplicate && duplicate->placed &&
           (duplicate->change->branch == reader->branch ||
            duplicate->commit->merge == step->commit->merge);
}

/* Not so where a removed line comes back from another file, or the arrivals had it to spare. */
static bool is_loss(const Reader *reader, const Edit *edit, LineHash line)
{
    return (line & LINE_ADDED || !find_file_with(edit->step, line)) &&
           !(is_partner(reader, edit->file) && surplus_of_partners(reader, line) >= 0);
}

/* GitHub shows no line of a large file that is deleted. */
static const Step *find_unseen_deletion(Edits edits)
{
    const Edit *last = edits.first == edits.end ? NULL : edits.end - 1;

    return last && last->file->print->is_deleted && !last->file->print->visible ? last->step : NULL;
}

Fate follow_line(Reader *reader, const Partner *partner, guint index)
{
    const Fingerprint *print = partner->edit.file->print;
    const LineHash line = print->lines[index];
    const Step *remover = NULL, *duplicate = NULL;

    if (line & LINE_ADDED && find_unseen_deletion(partner->later) &&
        !find_unseen_deletion(reader->later_at_home))
        return (Fate){FATE_LOST, true, find_unseen_deletion(partner->later)};
    if (!edits_have(partner->later, line ^ LINE_ADDED) || fingerprint_net(print, line) <= 0)
        return (Fate){FATE_HELD, true, NULL};
    if (find_dropper(reader, print, index))
        return (Fate){FATE_OBSOLETE, true, NULL};
    FOR_EACH_EDIT (edit, partner->later) {
        const int hunk = find_in_place(reader, print, index, edit, line ^ LINE_ADDED);

        if (find_in_place(reader, print, index, edit, line) >= 0) {
            duplicate = remover ? NULL : edit->step;
            remover = NULL;
        } else if (hunk < 0 || remover || !is_loss(reader, edit, line)) {
            continue;
        } else if (undoes_duplicate(reader, duplicate, edit->step)) {
            duplicate = NULL;
        } else if (newer_line_moves_on(reader, edit)) {
            return (Fate){FATE_OBSOLETE, true, NULL};
        } else {
            const Fate next =
                line & LINE_ADDED ? follow_successor(reader, edit, (guint)hunk, line) : (Fate){0};

            if (next.kind != FATE_ABSENT && next.kind != FATE_LOST)
                return next;
            remover = next.by ? next.by : edit->step;
        }
    }
    return (Fate){remover ? FATE_LOST : FATE_HELD, true, remover};
}
