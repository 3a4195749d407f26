/* What became of a line after it came to the branch. */
#include "analysis/history/graph.h"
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

bool branch_took(const Reader *reader, const Change *change)
{
    FOR_EACH (const Link, link, links_on_branch(reader->in->reverts->links, change, reader->branch))
        if (link->backport->last && link_is_firm(link))
            return true;
    return branch_inherits(reader->in->history, reader->branch, change);
}

bool shows_needless(Reader *reader, const Edit *edit, LineHash line)
{
    const Step *step = edit->step;
    const SourceFate *fate = source_fate(reader->in->reverts, step->change);

    /* 1.4.x takes #10 and drops it again, and is merged up: `main` keeps it. */
    if (step->change->branch != reader->source->branch &&
        commit_is_merge(step->commit->merge->commit)) {
        reader->unread_merge = step->commit->merge;
        return false;
    }
    FOR_EACH (const Change, target, fate->reverts)
        if (target == reader->source || !source_fate(reader->in->reverts, target)->reverted_by)
            return false;
    /* #11 drops the limit of #10, and #12 sets it again. With #11, a branch lacks only #12. */
    return !edits_have((Edits){edit + 1, reader->at_home.end, reader->at_home.log}, line) ||
           (step->placed && !fate->reverted_by && branch_took(reader, step->change));
}

static bool home_dropped(Reader *reader, LineHash line)
{
    if (!edits_have(reader->later_at_home, line ^ LINE_ADDED))
        return false;
    FOR_EACH_EDIT (edit, reader->later_at_home)
        if (patch_file_has(edit->file, line ^ LINE_ADDED) && shows_needless(reader, edit, line))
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

bool moves_to_another_file(const Edit *edit, LineHash line)
{
    const Patch *patch = edit->step->patch;

    for (const PatchFile *file = patch->files; file < patch->files + patch->n_files; file++)
        if (path_kind_is_program(file->kind) && patch_file_has(file, line))
            return true;
    return false;
}

/* The source is picked a second time, and that is reverted. But a merge makes one of two copies,
 * unless it brings the revert too. */
static bool undoes_duplicate(const Reader *reader, const Step *duplicate, const Step *step)
{
    return duplicate && duplicate->placed &&
           (duplicate->change->branch == reader->branch ||
            duplicate->commit->merge == step->commit->merge);
}

/* A fix is merged up into 5.x, whose own work then drops the code that it mended. */
static bool newer_line_moves_on(const Reader *reader, const Step *step)
{
    if (!reader->goes_up || backport_fate(reader->in->reverts, step->placed)->is_revert)
        return false;

    const Overlap undone = patch_overlap(reader->source->patch, step->patch, DIRECTION_INVERSE);
    return !share_is_at_least(undone.shared, WHOLE_PERCENT, undone.change_lines);
}

static bool is_loss(const Reader *reader, const Edit *edit, LineHash line)
{
    return !moves_to_another_file(edit, line) &&
           !(is_partner(reader, edit->file) && surplus_of_partners(reader, line) >= 0);
}

Fate follow_line(Reader *reader, const Partner *partner, guint index)
{
    const Fingerprint *print = partner->edit.file->print;
    const LineHash line = print->lines[index];
    const Step *remover = NULL, *duplicate = NULL;

    if (!edits_have(partner->later, line ^ LINE_ADDED) || fingerprint_net(print, line) <= 0)
        return (Fate){FATE_HELD, true, NULL};
    if (home_dropped(reader, line))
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
        } else if (newer_line_moves_on(reader, edit->step)) {
            return (Fate){FATE_OBSOLETE, true, NULL};
        } else if (line & LINE_ADDED && writes_in_place(reader, edit, (guint)hunk)) {
            return (Fate){FATE_REPLACED, true, NULL};
        } else {
            remover = edit->step;
        }
    }
    return (Fate){remover ? FATE_LOST : FATE_HELD, true, remover};
}
