#include "analysis/match.h"

bool share_is_at_least(guint part, guint percent, guint whole)
{
    return (guint64)part * 100 >= (guint64)whole * percent;
}

Overlap match_proven_overlap(const Patch *source, const Patch *change)
{
    g_autoptr(Coverage) coverage = coverage_new(source);

    coverage_add(coverage, change, DIRECTION_SAME);

    Overlap overlap = coverage_overlap(coverage);
    for (guint i = 0; i < source->n_files; i++) {
        const FileOverlap file = coverage_of_file(coverage, i);
        const guint removed = file.shared - file.shared_added;

        if (share_is_at_least(file.shared_added, SAME_ADDED_PERCENT, file.added))
            continue;
        overlap.shared -= removed;
        overlap.shared_code -= path_kind_is_code(source->files[i].kind) ? removed : 0;
    }
    return overlap;
}

bool match_is_other_update(const Patch *source, const Patch *change)
{
    g_autoptr(Coverage) coverage = coverage_new(source);
    bool differs = false;

    coverage_add(coverage, change, DIRECTION_SAME);
    for (guint i = 0; i < source->n_files; i++) {
        const PatchFile *file = &source->files[i];
        const FileOverlap seen = coverage_of_file(coverage, i);

        if (file->kind == PATH_CODE)
            return false;
        differs |= file->kind == PATH_MANIFEST && seen.partner &&
                   (seen.shared_added < seen.added ||
                    !g_str_equal(seen.partner->print->path, file->print->path));
    }
    return differs;
}

/* The rest may be in files that the branch lacks, or be tests and docs that did not apply. */
static bool is_telling_part(const Overlap *overlap)
{
    const guint shared = overlap->shared;

    if (!share_is_at_least(shared, BULK_PERCENT, overlap->change_lines))
        return false;
    if (overlap->shared_code >= TINY_LINES &&
        share_is_at_least(overlap->shared_code, WHOLE_PERCENT, overlap->code_lines))
        return true;
    /* More than half, since two different version bumps share exactly half their lines. */
    return shared >= PART_MIN_LINES &&
           share_is_at_least(shared, PART_PERCENT, overlap->source_lines) &&
           shared * 2 > overlap->comparable;
}

Match match_grade(const Overlap *overlap, Duration delay)
{
    const guint shared = overlap->shared;
    const bool half_of_change = share_is_at_least(shared, 50, overlap->change_lines);

    if (shared == 0 || delay < MATCH_EARLIEST)
        return MATCH_NONE;
    if (share_is_at_least(shared, WHOLE_PERCENT, overlap->source_lines))
        return shared >= TINY_LINES || half_of_change ? MATCH_WHOLE : MATCH_LIKELY;
    if (delay > MATCH_LATEST)
        return MATCH_NONE;
    if (delay >= PART_EARLIEST && is_telling_part(overlap))
        return MATCH_PART;
    if (share_is_at_least(shared, LIKELY_PERCENT, overlap->source_lines) ||
        (half_of_change && shared >= TINY_LINES))
        return MATCH_LIKELY;
    return MATCH_NONE;
}

bool match_is_piece(const Overlap *overlap, Duration delay)
{
    return overlap->shared * 2 > overlap->change_lines && delay >= MATCH_EARLIEST;
}

bool match_backs_title(const Overlap *overlap, const Patch *source, const Patch *change)
{
    const guint smaller = MIN(overlap->source_lines, overlap->change_lines);
    const bool same_files = overlap->files > 0 && overlap->files_touched == overlap->files;

    if (overlap->shared > 0 && share_is_at_least(overlap->shared, LIKELY_PERCENT, smaller))
        return true;
    return same_files && source->is_opaque && change->is_opaque;
}

bool patches_disagree(const Patch *source, const Patch *change)
{
    if (!source || !change || (source->is_opaque && change->is_opaque))
        return false;

    const Overlap overlap = patch_overlap(source, change, DIRECTION_SAME);
    const guint smaller = MIN(overlap.source_lines, overlap.change_lines);
    if ((source->is_opaque || change->is_opaque) && overlap.files_touched > 0)
        return false;
    return overlap.shared == 0 || (overlap.shared <= CHANCE_LINES &&
                                   !share_is_at_least(overlap.shared, FIX_PERCENT, smaller));
}

bool match_is_inverse(const Overlap *inverse)
{
    return inverse->shared > 0 &&
           share_is_at_least(inverse->shared, INVERSE_PERCENT, inverse->source_lines) &&
           share_is_at_least(inverse->shared, INVERSE_PERCENT, inverse->change_lines);
}
