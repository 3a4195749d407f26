/* Finds the arrivals' copy of each line of one file. */
#include <string.h>

#include "analysis/history/facts.h"
#include "analysis/presence/reader.h"

static void add_partner(Reader *reader, const Arrival *arrival, const PatchFile *file)
{
    const Partner partner = partner_of(reader, &(Edit){arrival->step, file}, arrival->reach);

    g_ptr_array_add(reader->partners, g_memdup2(&partner, sizeof partner));
}

static void add_namesakes(Reader *reader, const Arrival *arrival)
{
    const Patch *source = reader->source->patch;
    const PatchFile *first;
    const guint count =
        patch_find_partners(source, reader->file, arrival->step->patch, DIRECTION_SAME, &first);

    for (guint i = 0; i < count; i++)
        if (patch_may_stand_for(source, reader->file, &first[i]))
            add_partner(reader, arrival, &first[i]);
}

void find_partners(Reader *reader)
{
    g_ptr_array_set_size(reader->partners, 0);
    FOR_EACH (const Arrival, arrival, reader->arrivals)
        add_namesakes(reader, arrival);
}

/* #10 changes a function that is in another file on the branch. */
static void add_other_files(Reader *reader, const Arrival *arrival)
{
    const Patch *brought = arrival->step->patch;
    const PatchFile *file = reader->file;

    for (const PatchFile *other = brought->files; other < brought->files + brought->n_files;
         other++) {
        guint shared = 0;
        if (!path_kind_is_program(other->kind) || is_partner(reader, other) ||
            patch_find_path(reader->source->patch, other->print->path))
            continue;

        for (guint i = 0; i < file->n_lines; i++)
            shared += timeline_is_own_line(reader->in->timeline, &(Edit){arrival->step, other},
                                           file->lines[i]);
        if (shared > CHANCE_LINES || (shared && shared * 2 >= MIN(file->n_lines, other->n_lines)) ||
            history_file_moved(reader->in->history, file->print->path, other->print->path))
            add_partner(reader, arrival, other);
    }
}

/* Whether the hunk only indents the line anew, or changes its end. */
static bool is_rewritten_in(const Fingerprint *print, guint hunk, LineHash line)
{
    const LineRange opposites = fingerprint_find(print, line ^ LINE_ADDED);

    for (guint i = opposites.first; i < opposites.first + opposites.count; i++)
        if (place_of(print, i).hunk == hunk)
            return true;
    return false;
}

static bool has_copy(Reader *reader, const Partner *partner, guint index, bool anywhere)
{
    const Fingerprint *print = reader->file->print, *other = partner->edit.file->print;
    const LineHash line = print->lines[index];
    const LineRange copies = fingerprint_find(other, line);

    for (guint i = copies.first; i < copies.first + copies.count; i++) {
        const guint hunk = place_of(other, i).hunk;

        if ((anywhere || hunks_meet(map_hunks(reader, print, other), place_of(print, index).hunk,
                                    hunk, line)) &&
            (!other->n_places || !is_rewritten_in(other, hunk, line) ||
             fingerprint_find(print, line ^ LINE_ADDED).count))
            return true;
    }
    return false;
}

static bool has_copy_in_place(Reader *reader, guint index)
{
    FOR_EACH (const Partner, partner, reader->partners)
        if (has_copy(reader, partner, index, false))
            return true;
    return false;
}

static bool has_same_lines(const Fingerprint *one, const Fingerprint *other)
{
    return one->n_lines == other->n_lines &&
           (!one->n_lines ||
            memcmp(one->lines, other->lines, one->n_lines * sizeof *one->lines) == 0);
}

/* In a bundle, an `unlock();` in another place is that of another pick. */
static void drop_false_copies(Reader *reader, Fate *fates)
{
    const Fingerprint *print = reader->file->print;
    g_autofree bool *has_one = g_new0(bool, print->n_lines);

    FOR_EACH (const Partner, partner, reader->partners) {
        if (has_same_lines(print, partner->edit.file->print))
            return;
        for (guint i = 0; i < print->n_lines; i++)
            has_one[i] = has_one[i] || !fates[i].came ||
                         has_copy(reader, partner, i, partner->reach == REACH_PATCH);
    }
    for (guint i = 0; i < print->n_lines; i++)
        if (!has_one[i])
            fates[i] = (Fate){0};
}

/* For the source's lines from `first` to `end`, which have one text. The last arrival goes first:
 * it may have picked the source again. */
static void follow_copies(Reader *reader, guint first, guint end, Fate *fates)
{
    const LineHash line = reader->file->print->lines[first];
    guint next = first;

    for (guint i = reader->partners->len; i-- > 0 && next < end;) {
        const Partner *partner = array_at(reader->partners, i);
        const LineRange copies = fingerprint_find(partner->edit.file->print, line);
        /* With no places, a fingerprint has each line only once. */
        const guint count =
            copies.count && !partner->edit.file->print->n_places ? end : copies.count;

        for (guint k = 0; k < count && next < end; k++)
            fates[next++] = follow_line(reader, partner, copies.first + k % copies.count);
    }
    /* Two of three came: the absent one is where the backport has none. */
    for (guint i = first; i < next && next < end; i++)
        if (!has_copy_in_place(reader, i)) {
            fates[next++] = fates[i];
            fates[i] = (Fate){0};
        }
}

/* Returns whether each line of code has a copy. */
static bool follow_file(Reader *reader, Fate *fates)
{
    const Fingerprint *print = reader->file->print;
    bool is_whole = true;

    for (guint first = 0, end = 0; first < print->n_lines; first = end) {
        while (end < print->n_lines && print->lines[end] == print->lines[first])
            fates[end++] = (Fate){0};
        follow_copies(reader, first, end, fates);
    }
    drop_false_copies(reader, fates);
    for (guint i = 0; i < print->n_lines; i++)
        is_whole &= fates[i].came || place_of(print, i).is_comment;
    return is_whole;
}

void find_fates(Reader *reader, Fate *fates)
{
    if (follow_file(reader, fates))
        return;
    FOR_EACH (const Arrival, arrival, reader->arrivals)
        add_other_files(reader, arrival);
    if (!follow_file(reader, fates))
        explain_absent_lines(reader, fates);
}
