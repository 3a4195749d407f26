/* Why a branch can do without one of the source's lines. */
#include "analysis/history/facts.h"
#include "analysis/history/graph.h"
#include "analysis/presence/reader.h"

static bool is_inherited(const Reader *reader, const Change *change)
{
    return branch_inherits(reader->branch, change);
}

bool branch_took(const Reader *reader, const Change *change)
{
    FOR_EACH (const Link, link, links_on_branch(reader->in->reverts->links, change, reader->branch))
        if (link->backport->last && link_is_firm(link))
            return true;
    return is_inherited(reader, change);
}

/* Whether that hunk of the edit, in taking out an added line, writes none there or elsewhere. */
static bool only_deletes(const Edit *edit, guint hunk, LineHash line)
{
    const Fingerprint *print = edit->file->print;

    for (guint i = 0; i < print->n_lines; i++)
        if (print->lines[i] & LINE_ADDED && place_of(print, i).hunk == hunk &&
            !place_of(print, i).is_comment && fingerprint_net(print, print->lines[i]) > 0)
            return false;
    return !find_file_with(edit->step, line);
}

/* A revert of the source shows nothing. */
static bool shows_needless(Reader *reader, const Edit *edit, guint hunk, LineHash line)
{
    const Step *step = edit->step;
    const SourceFate *fate = source_fate(reader->in->reverts, step->change);
    const bool lives_on =
        edits_have((Edits){edit + 1, reader->at_home.end, reader->at_home.log}, line) ||
        (line & LINE_ADDED && !only_deletes(edit, hunk, line));

    /* 1.4.x takes #10 and drops it again, and is merged up. Only the merge's own patch tells
     * whether `main` keeps it. */
    if (step->change->branch != reader->source->branch &&
        commit_is_merge(step->commit->merge->commit)) {
        reader->unread_merge = step->commit->merge;
        return false;
    }
    FOR_EACH (const Change, target, fate->reverts)
        if (target == reader->source || !source_fate(reader->in->reverts, target)->reverted_by)
            return false;
    /* #11 rewords the line of #10, or drops it until #12. A branch needs #10's line, or #11. */
    return !lives_on || (step->placed && !fate->reverted_by && branch_took(reader, step->change));
}

const Change *find_dropper(Reader *reader, const Fingerprint *print, guint index)
{
    const LineHash line = print->lines[index];

    if (!edits_have(reader->later_at_home, line ^ LINE_ADDED))
        return NULL;
    FOR_EACH_EDIT (edit, reader->later_at_home) {
        const int hunk = find_in_place(reader, print, index, edit, line ^ LINE_ADDED);

        if (hunk >= 0 && shows_needless(reader, edit, (guint)hunk, line))
            return edit->step->change;
    }
    return NULL;
}

bool newer_line_moves_on(const Reader *reader, const Edit *edit)
{
    if (!reader->goes_up || backport_fate(reader->in->reverts, edit->step->placed)->is_revert)
        return false;
    for (guint i = 0; i < edit->file->print->n_lines; i++)
        if (is_own_code(reader, edit, i))
            return true;
    return false;
}

bool another_pick_moves(const Reader *reader, LineHash line)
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

/* The branch has that code too, in the file that it was split from. */
static bool was_split_off(const Patch *patch, const PatchFile *file)
{
    for (const PatchFile *other = patch->files; other < patch->files + patch->n_files; other++)
        if (patch_files_share(file, other, DIRECTION_INVERSE) * 2 > file->n_lines)
            return true;
    return false;
}

const Change *tally_find_lacked_adder(const TallyInputs *in, const Change *source,
                                      const Branch *branch, const char *path)
{
    const Change *adder = history_file_added_by(in->history, path);

    return adder && adder != source && !timeline_edits(in->timeline, branch, path).first &&
                   !branch_inherits(branch, adder) &&
                   !was_split_off(adder->patch, patch_find_path(adder->patch, path))
               ? adder
               : NULL;
}

bool branch_never_had(const Reader *reader, LineHash line)
{
    if (line & LINE_ADDED || edits_have(reader->on_branch, line ^ LINE_ADDED))
        return false;
    for (const Edit *edit = reader->at_home.first; edit != reader->later_at_home.first; edit++)
        if (edit->step->change != reader->source && fingerprint_net(edit->file->print, line) < 0 &&
            !is_inherited(reader, edit->step->change))
            return true;
    return false;
}

static bool deletes_for_good(const Reader *reader, const Edit *edit, uint32_t text)
{
    const Fingerprint *print = edit->file->print;
    const int index = places_find_removal(print, text);
    if (index < 0 || is_partner(reader, edit->file))
        return false;

    const LineHash added = print->lines[index] | LINE_ADDED;
    return only_deletes(edit, place_of(print, (guint)index).hunk, added) &&
           !edits_have(edits_after(reader->on_branch, edit->step->position), added);
}

bool branch_lacks_place(const Reader *reader, guint hunk)
{
    g_autoptr(GArray) texts = places_list_old_texts(reader->file->print, hunk);

    FOR_EACH_EDIT (edit, reader->on_branch) {
        guint deleted = 0;

        for (guint i = 0; i < texts->len; i++)
            deleted += deletes_for_good(reader, edit, g_array_index(texts, uint32_t, i));
        if (deleted > 1 && deleted * 2 > texts->len)
            return true;
    }
    return !reader->partners->len &&
           tally_find_lacked_adder(reader->in, reader->source, reader->branch,
                                   reader->file->print->path);
}
